// The choice between a game's traditional pieces and lettered ones. The style sheet acts on it.

/** @import {Game} from './types.js' */
import { button } from './dom.js';
import { recall, remember } from './preferences.js';

const { classList } = document.documentElement;
classList.toggle('lettered-pieces', recall('letters', false));

/** None for a game with one set. @param {Game} game */
export function pieceSetButtons(game) {
  if (!game.art.some((art) => art.lettered)) return [];
  const label = 'Lettered pieces';
  const show = () => (toggle.ariaPressed = String(classList.contains('lettered-pieces')));
  const toggle = button(
    { class: 'quiet', 'aria-label': label, title: label, 'data-repeats': true },
    () => {
      remember('letters', classList.toggle('lettered-pieces'));
      show();
    },
    'Aa',
  );
  show();
  return [toggle];
}
