/** @import {BoardEvent} from './types.js' */

/** The server has answered, and the answer is no. */
export class Refusal extends Error {}

/**
 * @param {string} method @param {string} path below /api/ @param {object} [body]
 * @returns {Promise<any>}
 */
export async function request(method, path, body) {
  const headers = { 'Content-Type': 'application/json' };
  const response = await fetch(`/api/${path}`, {
    method,
    headers,
    body: JSON.stringify(body),
  }).catch((cause) => {
    throw new Error('the server does not answer; is plyboard serve still running?', { cause });
  });
  const answer = await response.json();
  if (!response.ok) throw new Refusal(answer.error);
  return answer;
}

/**
 * Listens to a board, and connects again whenever the line drops.
 * @param {string} id
 * @param {{onEvent: (event: BoardEvent) => void, onConnected: () => void,
 *   onDropped: (why: string) => void}} listener
 * @returns {() => void} stops listening
 */
export function listen(id, listener) {
  /** @type {WebSocket} */
  let socket;
  let timer = 0;
  let wanted = true;

  const connect = () => {
    socket = new WebSocket(`ws://${location.host}/api/boards/${id}/events`);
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
        await request('GET', `boards/${id}`);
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
