/** @import {BoardEvent} from './types.js' */

/** The server has answered, and the answer is no. */
export class Refusal extends Error {
  /** @param {string} cause @param {number} status */
  constructor(cause, status) {
    super(cause);
    this.status = status;
  }
}

/** @param {string} path below /api/ @param {RequestInit} message @returns {Promise<any>} */
async function send(path, message) {
  const response = await fetch(`/api/${path}`, message).catch((cause) => {
    throw new Error('the server does not answer; is plyboard serve still running?', { cause });
  });
  const answer = await response.json();
  if (!response.ok) throw new Refusal(answer.error, response.status);
  return answer;
}

/** @param {string} method @param {string} path below /api/ @param {object} [body] */
export function request(method, path, body) {
  const headers = { 'Content-Type': 'application/json' };
  return send(path, { method, headers, body: JSON.stringify(body) });
}

/** The text that a board's download has. @param {string} id */
export async function recordOf(id) {
  const response = await fetch(`/api/boards/${encodeURIComponent(id)}/record`);
  if (!response.ok) throw new Refusal((await response.json()).error, response.status);
  return response.text();
}

/** Has the server keep a file of games. @param {string} game @param {File} file */
export function upload(game, file) {
  // A header takes bytes, each as one character.
  const name = String.fromCharCode(...new TextEncoder().encode(file.name.replaceAll(/\s/g, ' ')));
  return send(`games/${game}/files`, {
    method: 'POST',
    headers: { 'File-Name': name },
    body: file,
  });
}

/** One tab's connection to a board, as its owner or with a guest's secret. */
export class BoardLine {
  /** So that this tab's analysis is its own. */
  tab = crypto.getRandomValues(new Uint32Array(3)).join('-');

  /** @param {string} id @param {string} secret */
  constructor(id, secret = '') {
    this.id = id;
    this.secret = secret;
  }

  /** Below /api/. @param {string} route @param {Record<string, string>} parameters */
  path(route = '', parameters = {}) {
    const query = new URLSearchParams({
      ...parameters,
      ...(this.secret && { secret: this.secret }),
    });
    return `boards/${encodeURIComponent(this.id)}${route && '/'}${route}${query.size > 0 ? `?${query}` : ''}`;
  }

  /** @param {string} route */
  get(route = '') {
    return request('GET', this.path(route));
  }

  /** @param {string} route @param {object} [body] */
  post(route, body) {
    return request('POST', this.path(route), body);
  }

  /**
   * Listens to the board, and connects again whenever the line drops.
   * @param {{onEvent: (event: BoardEvent) => void, onConnected: () => void,
   *   onDropped: (why: string) => void}} listener
   * @returns {() => void} stops listening
   */
  listen(listener) {
    /** @type {WebSocket} */
    let socket;
    let timer = 0;
    let wanted = true;
    const connect = () => {
      const origin = location.origin.replace('http', 'ws');
      socket = new WebSocket(`${origin}/api/${this.path('events', { tab: this.tab })}`);
      socket.onopen = listener.onConnected;
      socket.onmessage = (message) => listener.onEvent(JSON.parse(message.data));
      socket.onclose = () => retry('the connection is lost; trying again');
    };
    /** @param {string} why */
    const retry = (why) => {
      if (!wanted) return;
      listener.onDropped(why);
      // A browser hides why a WebSocket was refused, and slows one down that keeps failing.
      timer = setTimeout(async () => {
        try {
          await this.get();
          if (wanted) connect();
        } catch (error) {
          retry(error instanceof Refusal ? error.message : why);
        }
      }, 700);
    };
    connect();
    return () => {
      wanted = false;
      clearTimeout(timer);
      socket.onmessage = null;
      socket.close();
    };
  }
}

/**
 * Calls `refresh` now and then again and again, each time a while after it has finished.
 * @param {() => Promise<unknown>} refresh @param {(error: unknown) => void} onError
 * @returns {Promise<() => void>} stops it
 */
export async function keepUp(refresh, onError) {
  const period = 1000;
  let timer = 0;
  let wanted = true;
  const again = async () => {
    await refresh().catch(onError);
    if (wanted) timer = setTimeout(again, period);
  };
  await again();
  return () => {
    wanted = false;
    clearTimeout(timer);
  };
}
