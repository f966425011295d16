// The shapes of the server's JSON. docs/http.md says what each key means.

/**
 * @typedef {0 | 1} Side
 * @typedef {{owner: Side | null, kind: string, letters: string, glyph: string}} Piece
 * @typedef {{piece: Piece | null, count: number}} Stack
 * @typedef {Stack & {name: string, x: number, y: number, shade: string, captioned: boolean,
 *   shape: 'square' | 'hexagon' | 'point_up' | 'point_down' | 'tray' | 'intersection',
 *   alert: boolean, prison_of: Side | null, starred: boolean, territory: Side | null}} Cell
 * @typedef {{text: string, x: number, y: number, owner: Side | null, boxed?: boolean}} Label
 * @typedef {{owner: Side, cells: number[], outward_x: number, outward_y: number}} Edge
 * @typedef {{label: string, owner: Side | null, value: number, per_piece: number[]}} Tally
 * @typedef {{cells: Cell[], labels: Label[], dice: number[], turns_round: boolean,
 *   lines: {from: number, to: number}[], edges: Edge[], background: 'plain' | 'wood' | 'felt',
 *   tallies: Tally[], marks: number[], prompt: string, plays_per_die: number}} View
 * @typedef {{cells: number[], label: string, in_pairs: boolean, step_lengths?: number[],
 *   dice?: number[]}} Path
 * @typedef {{move: string, token: string, paths: Path[]}} Move
 * @typedef {Move & {turn: string | null}} Step
 * @typedef {{last: Step, view: View, steps: Step[]}} AfterSteps
 */

/**
 * @typedef {{name: string, kind: string, help: string, default: string | null, min: number,
 *   max: number, choices: string[], title: string, choice_titles: string[]}} Option
 * @typedef {{name: string, title: string, help: string, rules: string, how_to_move: string,
 *   has_chance: boolean, grades: string[], formats: string[],
 *   sides: {name: string, tone: 'light' | 'dark'}[], options: Option[],
 *   art: {kind: string, drawings: string[], lettered: string[] | null,
 *     points_at_opponent: boolean}[], sample: View,
 *   opponents: {name: string, takes_level: boolean}[]}} Game
 * @typedef {{seconds: number, increment: number, moves: number}} TimeControl
 * @typedef {{position: string, mover: Side, view: View, warnings: string[], result?: string,
 *   players?: Omit<Player, 'clock'>[], clocks?: (TimeControl & {left: number})[] | null}} Start
 * @typedef {{players: string[], event: string, date: string, result: string}} Heading
 * @typedef {{id: string, game: string, name: string, games: Heading[]}} KeptFile
 */

/**
 * @typedef {{name: string, type: 'human' | 'computer' | null, level: number | null,
 *   opponent: string | null, clock: {seconds: number, running: boolean} | null}} Player
 * @typedef {{move: string, side: Side, number: number, by_chance: boolean, comment: string}} Played
 * @typedef {{ply: number, position: string, ids: Record<string, string>, mover: Side, view: View,
 *   last: (Move & {ply: number, side: Side, labels: Label[]}) | null, opening: string,
 *   book?: BookMove[], end: Opinion | null, choices?: Move[], by_chance?: boolean}} Position
 * @typedef {{move: string, token: string, share: number, opening: string}} BookMove
 * @typedef {{parent: number, move: string, side: Side, number: number, text?: string,
 *   by_chance?: boolean, illegal?: boolean, comment?: string, before?: string, after?: string,
 *   verdict?: string, marks?: number[], shapes?: string[], clock?: number, opinion?: Opinion,
 *   own_opinion?: Opinion & {depth: number}}} TreeMove
 * @typedef {{nodes: TreeMove[], end: number}} TreeJson
 * @typedef {{score: string, advantage: number}} Opinion
 * @typedef {Move & Opinion & {pv: string[], equity?: number,
 *   probabilities?: Record<string, number>}} Line
 * @typedef {{ply: number, position: string, depth: number, lines: Line[], done: boolean,
 *   cube?: {no_double: number | null, take: number, drop: number} | null, table?: string | null, error?: string}} Findings
 * @typedef {{total: number, rate: number, decisions: number}} Errors
 * @typedef {{play: Errors, cube: Errors, luck: {total: number, rolls: number}}} Performance
 * @typedef {Opinion & {ply: number, judgement: string, best: Line}} Reviewed
 * @typedef {{id: string, version: number, game: string, players: Player[], moves: Played[],
 *   now: Position, legal: Move[], steps: Step[], can_undo: boolean, draw_offered: boolean,
 *   paused: boolean, result: string, reason: string, margin: number | null, score: string | null,
 *   book: BookMove[], can_redo: boolean, study: boolean, tags: Record<string, string>, tree: TreeJson,
 *   resignation: {side: Side, grade: number, points: number} | null,
 *   edits: {allowed: boolean, undo: boolean, redo: boolean},
 *   guests: {awaited: boolean[], draw_offer: Side | null, rematch: string | null} | null,
 *   review: {moves: Reviewed[], done: boolean, scores?: Opinion[],
 *     accuracy?: (number | null)[], performance?: Performance[]} | null,
 *   warnings?: string[], edited?: {at: string[], position?: Position}}} Board
 * @typedef {{secret: string, url: string}} Invitation
 * @typedef {{seats: (Invitation | null)[], spectators: Invitation}} Invitations
 * @typedef {{type: 'board', board: Board} | {type: 'remark', remark: string}
 *   | {type: 'analysis', analysis: Findings} | {type: 'hint', hint: Findings}} BoardEvent
 * @typedef {{id: string, game: string, players: string[], date: string, plies: number,
 *   result: string, people: boolean[], study: boolean}} SavedBoard
 */

/**
 * @typedef {{game: string, games: number, scheduled: number | null,
 *   players: {name: string, wins: number, draws: number, losses: number, elo: number,
 *     elo_error: number, points_per_game: number}[],
 *   sprt: {elo0: number, elo1: number, llr: number, lower: number, upper: number,
 *     verdict: string | null} | null}} Standings
 * @typedef {{number: number, players: string[], result: string, reason: string,
 *   plies: number}} BatchGame
 * @typedef {{id: string, kind: 'batch' | 'training', title: string, game: string,
 *   options: Record<string, string>, state: 'running' | 'stopped' | 'finished' | 'failed',
 *   network: string | null, folder?: string, last_line?: string, batch?: string | null,
 *   generations?: {generation: number, loss: number, gate?: {elo: number, accepted: boolean}}[],
 *   matches?: {name: string, games: number, elo: number, error: number}[]}} Run
 */

/**
 * Who is at the page. `seat` is a guest's side, null for a spectator, and undefined for the owner,
 * who has no secret. The page is `local` if it is on the server's own machine.
 * @typedef {{seat: Side | null | undefined, local: boolean}} Viewer
 */

/**
 * One page of the site. `leave` is called when another takes its place.
 * @typedef {{title: string, element: HTMLElement, leave?: () => void}} Screen
 */

export {};
