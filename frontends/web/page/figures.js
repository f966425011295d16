// The shapes of cells, pieces, dice and arrows.

/** @import {Cell, Game, Label, Piece} from './types.js' */
/** @import {Layout, Point} from './layout.js' */
import { svg } from './dom.js';
import { isPoint, pointLength, unit } from './layout.js';

/** @param {Point[]} points */
export function listed(points) {
  return points.map(({ x, y }) => `${x.toFixed(1)},${y.toFixed(1)}`).join(' ');
}

/** @param {Layout} layout @param {number} index @param {string} className */
export function outline(layout, index, className) {
  const cell = layout.cells[index];
  const { x, y } = layout.slot(index);
  if (cell.shape === 'hexagon') {
    const corners = [0, 1, 2, 3, 4, 5].map((corner) => ({
      x: x + (unit / Math.sqrt(3)) * Math.sin((corner * Math.PI) / 3),
      y: y + (unit / Math.sqrt(3)) * Math.cos((corner * Math.PI) / 3),
    }));
    return svg('polygon', { class: className, points: listed(corners) });
  }
  if (cell.shape === 'intersection')
    return svg('circle', { class: className, cx: x, cy: y, r: 46 });
  if (isPoint(cell)) {
    const tip = layout.slot(index, pointLength);
    const half = (Math.sign(tip.y - y) * unit) / 2;
    const corners = [
      { x: x - unit / 2, y: y - half },
      { x: x + unit / 2, y: y - half },
      { x, y: tip.y + half },
    ];
    return svg('polygon', { class: className, points: listed(corners) });
  }
  const abuts = layout.seamless && cell.shape === 'square';
  const size = abuts ? unit : unit - 6;
  return svg('rect', {
    class: className,
    x: x - size / 2,
    y: y - size / 2,
    width: size,
    height: size,
    rx: abuts ? 0 : 18,
  });
}

/** Whether a plain piece on such a cell is a rounded stone, and not a flat disc.
 * @param {Cell['shape'] | undefined} shape */
function holdsStones(shape) {
  return shape === 'intersection' || shape === 'hexagon';
}

/** @param {Game} game @param {number | null} owner */
export function toneOf(game, owner) {
  return owner === null ? 'neutral' : game.sides[owner].tone;
}

/**
 * A piece around the origin. A plugin's art is shown as an image, in which no script can run.
 * @param {Game} game @param {Piece} piece @param {number} count shown if above 1
 * @param {Cell['shape']} [shape] of the cell that it stands on
 */
export function pieceFigure(game, piece, count = 1, shape = undefined) {
  const figure = svg('g', { class: `piece ${toneOf(game, piece.owner)}` });
  const art = game.art.find(({ kind }) => kind === piece.kind);
  const side = piece.owner ?? 0;
  if (art?.drawings[side]) {
    /** @param {string} drawing @param {string | null} set */
    const image = (drawing, set) => {
      const href = `data:image/svg+xml,${encodeURIComponent(drawing)}`;
      const box = { x: -unit / 2, y: -unit / 2, width: unit, height: unit };
      return svg('image', { class: set, href, ...box });
    };
    figure.append(image(art.drawings[side], art.lettered && 'traditional'));
    if (art.lettered) figure.append(image(art.lettered[side], 'lettered'));
    if (art.points_at_opponent) figure.dataset.pointsFrom = String(side);
    if (count > 1)
      figure.append(
        svg('circle', { class: 'disc', cx: 27, cy: 27, r: 20 }),
        svg('text', { class: 'tally', x: 27, y: 27 }, String(count)),
      );
    return figure;
  }
  const text = count > 1 ? String(count) : piece.glyph === '●' ? '' : piece.glyph || piece.letters;
  if (!text && holdsStones(shape)) {
    const r = shape === 'hexagon' ? 41 : 48;
    figure.append(
      svg('circle', { class: 'shadow', r, cx: 3, cy: 4 }),
      svg('circle', { class: 'stone', r }),
    );
    return figure;
  }
  figure.append(
    svg('circle', { class: 'disc', r: 42 }),
    text ? svg('text', {}, text) : svg('circle', { class: 'ridge', r: 30 }),
  );
  return figure;
}

/** A piece on its own, for a button. @param {Game} game @param {Piece} piece */
export function pieceIcon(game, piece) {
  return svg(
    'svg',
    { class: 'piece-icon', viewBox: '-50 -50 100 100', 'aria-hidden': 'true' },
    pieceFigure(game, piece, 1, game.sample.cells[0]?.shape),
  );
}

/** @param {Game} game @param {Piece} piece */
export function pieceName(game, piece) {
  return piece.owner === null ? piece.kind : `${game.sides[piece.owner].name} ${piece.kind}`;
}

/** For a screen reader. @param {Game} game @param {Cell} cell @param {boolean} marked */
export function describeCell(game, cell, marked) {
  const content = cell.piece
    ? pieceName(game, cell.piece) + (cell.count > 1 ? `, ${cell.count} of them` : '')
    : 'empty';
  const remarks = [
    cell.alert && 'under attack',
    cell.territory !== null && `${game.sides[cell.territory].name}'s territory`,
    marked && 'highlighted',
  ];
  return [cell.name, content, ...remarks.filter(Boolean)].join(', ');
}

/** @param {Game} game @param {Layout} layout @param {Label} label */
export function labelFigure(game, layout, label) {
  const { x, y } = layout.labelAt(label);
  const text = svg('text', { x, y }, label.text);
  if (label.boxed) {
    const box = svg('rect', { x: x - 40, y: y - 40, width: 80, height: 80, rx: 12 });
    return svg('g', { class: `label boxed${label.text.length > 2 ? ' long' : ''}` }, box, text);
  }
  if (label.owner === null) {
    const edge = layout.edgeAt({ x, y });
    const ground =
      edge !== null ? ` on-${toneOf(game, edge)}` : layout.isOnFrame({ x, y }) ? ' inlaid' : '';
    return svg('g', { class: `label${ground}` }, text);
  }
  return svg(
    'g',
    { class: `label piece ${toneOf(game, label.owner)}` },
    svg('circle', { class: 'disc', cx: x, cy: y, r: 30 }),
    text,
  );
}

/** Each digit is a place on a grid of three by three. */
const pips = ['', '4', '08', '048', '0268', '02468', '023568'];

/** @param {{value: number}[]} dice @param {Point} centre */
export function diceFigures(dice, centre) {
  return dice.map(({ value }, index) => {
    const x = centre.x + (index - (dice.length - 1) / 2) * unit;
    const face = pips[value]
      ? [...pips[value]].map(Number).map((place) =>
          svg('circle', {
            r: 7.5,
            cx: x + ((place % 3) - 1) * 21,
            cy: centre.y + (Math.floor(place / 3) - 1) * 21,
          }),
        )
      : [svg('text', { x, y: centre.y }, String(value))];
    return svg(
      'g',
      { class: 'die' },
      svg('rect', { x: x - 41, y: centre.y - 41, width: 82, height: 82, rx: 16 }),
      ...face,
    );
  });
}

/** Through the points, or a ring round a single one. @param {Point[]} points */
export function arrowFigure(points) {
  const tip = points[points.length - 1];
  if (points.length === 1) return svg('circle', { cx: tip.x, cy: tip.y, r: 36, fill: 'none' });
  const before = points[points.length - 2];
  const length = Math.hypot(tip.x - before.x, tip.y - before.y) || 1;
  const along = { x: (tip.x - before.x) / length, y: (tip.y - before.y) / length };
  const neck = { x: tip.x - 42 * along.x, y: tip.y - 42 * along.y };
  const wings = [26, -26].map((reach) => ({
    x: neck.x + reach * along.y,
    y: neck.y - reach * along.x,
  }));
  const shaftEnd = { x: neck.x + along.x, y: neck.y + along.y };
  return svg(
    'g',
    {},
    svg('polyline', { points: listed([...points.slice(0, -1), shaftEnd]), fill: 'none' }),
    svg('polygon', { points: listed([tip, ...wings]), stroke: 'none' }),
  );
}
