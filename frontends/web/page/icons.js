import { svg } from './dom.js';

const outlines = {
  first: 'M6 5v14M18 5l-8 7l8 7',
  back: 'M15 5l-8 7l8 7',
  forward: 'M9 5l8 7l-8 7',
  last: 'M18 5v14M6 5l8 7l-8 7',
  flip: 'M8 20V4L4 8M16 4v16l4-4',
  pause: 'M9 5v14M15 5v14',
  resume: 'M8 5l11 7-11 7z',
  undo: 'M9 4L4 9l5 5M4 9h10a5.5 5.5 0 0 1 0 11h-3',
  redo: 'M15 4l5 5l-5 5M20 9H10a5.5 5.5 0 0 0 0 11h3',
  comment: 'M4 5h16v11H11l-5 4v-4H4z',
  promote: 'M12 20V5M6 11l6-6l6 6',
  discard: 'M5 7h14M10 4h4M7 7l1 13h8l1-13',
  hint: 'M9.5 21h5M9 17v-1.5a6.5 6.5 0 1 1 6 0V17z',
  draw: 'M5 9h14M5 15h14',
  resign: 'M6 21V4h12l-3 4.5l3 4.5H6',
  download: 'M12 4v11M7 10l5 5l5-5M5 20h14',
  remove: 'M6 6l12 12M18 6L6 18',
  theme: 'M19.5 14.5A8 8 0 0 1 9.5 4.5a8 8 0 1 0 10 10z',
};

/** @param {keyof typeof outlines} name */
export function icon(name) {
  return svg(
    'svg',
    { class: 'icon', viewBox: '0 0 24 24', 'aria-hidden': 'true' },
    svg('path', { d: outlines[name] }),
  );
}
