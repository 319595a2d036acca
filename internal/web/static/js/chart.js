// One series as a line chart.

import { html, svg } from "./dom.js";
import { spell } from "./geometry.js";
import { capital, figure } from "./words.js";

const [width, height] = [380, 130];
const plot = { left: 44, right: width - 10, top: 8, bottom: height - 20 };

/** An axis with round ticks that covers the values. @param {number[]} values @param {number} from @param {number} to */
function axis(values, from, to) {
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const rough = (most - least || Math.abs(most) || 1) / 4;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((times) => times * power >= rough) ?? 10);
  const first = Math.floor(least / step);
  const steps = Math.min(8, Math.max(1, Math.ceil(most / step) - first));
  return {
    ticks: Array.from({ length: steps + 1 }, (_, i) => (first + i) * step),
    place: (/** @type {number} */ value) => from + ((to - from) * (value / step - first)) / steps,
  };
}

/** "generation 40", but "5000 examples". @param {string} xName @param {number} x */
const placeWords = (xName, x) => (xName.endsWith("s") ? `${figure(x)} ${xName}` : `${xName} ${figure(x)}`);

/** @param {string} xName @param {Curve["series"][number]} series */
export function chart(xName, { name, points }) {
  const across = axis(
    points.map(([x]) => x),
    plot.left,
    plot.right,
  );
  const up = axis(
    points.map(([, y]) => y),
    plot.bottom,
    plot.top,
  );
  const line = points.map(([x, y]) => ({ x: across.place(x), y: up.place(y) }));
  const floor = [line[line.length - 1], line[0]].map(({ x }) => ({ x, y: plot.bottom }));
  const dot = svg("circle", { class: "dot", r: 3.5 });
  const reading = html("span");
  /** @param {number} i */
  const read = (i) => {
    dot.setAttribute("transform", `translate(${spell(line[i])})`);
    reading.replaceChildren(html("b", {}, figure(points[i][1])), ` at ${placeWords(xName, points[i][0])}`);
  };
  const title = capital(name.replaceAll("_", " "));
  const picture = svg(
    "svg",
    {
      viewBox: `0 0 ${width} ${height}`,
      role: "img",
      "aria-label": `${title}, from ${figure(points[0][1])} at the start`,
    },
    ...up.ticks.flatMap((tick) => [
      svg("path", { class: "rule", d: `M${plot.left} ${up.place(tick)}H${plot.right}` }),
      svg("text", { x: plot.left - 6, y: up.place(tick) + 3.5, "text-anchor": "end" }, figure(tick)),
    ]),
    ...across.ticks.map((tick) =>
      svg("text", { x: across.place(tick), y: height - 4, "text-anchor": "middle" }, figure(tick)),
    ),
    svg("polygon", { class: "area", points: spell(...line, ...floor) }),
    svg("polyline", { class: "line", points: spell(...line) }),
    dot,
  );
  picture.addEventListener("pointermove", (event) => {
    const box = picture.getBoundingClientRect();
    const gaps = line.map(({ x }) => Math.abs(x - ((event.clientX - box.left) / box.width) * width));
    read(gaps.indexOf(Math.min(...gaps)));
  });
  picture.addEventListener("pointerleave", () => read(points.length - 1));
  read(points.length - 1);
  return html("figure", { class: "chart" }, html("figcaption", {}, html("h3", {}, title), reading), picture);
}
