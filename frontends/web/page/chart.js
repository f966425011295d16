import { html, svg } from './dom.js';

/** @typedef {{name: string, points: number[][]}} Series each point is its x and y */

const [width, height] = [480, 200];
const plot = { left: 52, right: width - 14, top: 10, bottom: height - 36 };
const colours = 6;

/** Round numbers that span the range, at most about five. @param {number} low @param {number} high
 * @param {number} least step */
function ticksOver(low, high, least) {
  const rough = Math.max((high - low) / 4, least);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const first = Math.floor(low / step);
  const count = Math.max(Math.ceil(high / step) - first, 1);
  return Array.from({ length: count + 1 }, (_, at) =>
    Number(((first + at) * step).toPrecision(10)),
  );
}

/** @param {number[]} ticks @param {number} from @param {number} to */
function scale(ticks, from, to) {
  return (/** @type {number} */ value) =>
    from + ((value - ticks[0]) / (ticks[ticks.length - 1] - ticks[0])) * (to - from);
}

/** @param {string} title @param {string} across what x counts @param {Series[]} series */
export function lineChart(title, across, series) {
  const all = series.flatMap(({ points }) => points);
  if (all.length === 0) return null;
  const [xTicks, yTicks] = [1, 1e-4].map((least, axis) => {
    const values = all.map((point) => point[axis]);
    return ticksOver(Math.min(...values), Math.max(...values), least);
  });
  const [x, y] = [scale(xTicks, plot.left, plot.right), scale(yTicks, plot.bottom, plot.top)];
  const drawing = svg(
    'svg',
    { viewBox: `0 0 ${width} ${height}`, role: 'img', 'aria-label': title },
    ...yTicks.flatMap((tick) => [
      svg('line', { x1: plot.left, x2: plot.right, y1: y(tick), y2: y(tick) }),
      svg('text', { x: plot.left - 6, y: y(tick) + 4, 'text-anchor': 'end' }, String(tick)),
    ]),
    ...xTicks.map((tick) =>
      svg('text', { x: x(tick), y: plot.bottom + 16, 'text-anchor': 'middle' }, String(tick)),
    ),
    svg(
      'text',
      { x: (plot.left + plot.right) / 2, y: height - 3, 'text-anchor': 'middle' },
      across,
    ),
    ...series.map(({ points }, at) =>
      svg(
        'g',
        { class: `series colour-${at % colours}` },
        svg('polyline', { points: points.map(([px, py]) => `${x(px)},${y(py)}`).join(' ') }),
        ...points
          .slice(points.length > 40 ? -1 : 0)
          .map(([px, py]) => svg('circle', { cx: x(px), cy: y(py), r: 3 })),
      ),
    ),
  );
  const legend = series.map(({ name }, at) =>
    html('span', { class: `colour-${at % colours}` }, name),
  );
  return html(
    'figure',
    { class: 'sheet chart' },
    html('figcaption', {}, title),
    drawing,
    series.length > 1 && html('p', {}, ...legend),
  );
}
