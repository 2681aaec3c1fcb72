// Temperature as a line and rain as bars, by the hour. Positions are percentages, so text keeps its size.

import { el, svg } from "./dom.js";
import { say } from "./words.js";

const HOUR = 3_600_000;
const HOURS_FOR_ONE_DAY = 24;
const LABELS = 8;
const FULL_BAR = { mm: 4, inch: 0.16 }; // At least, so that a drizzle does not look like a downpour.

/** The days that were asked for. Of today, the hours that have passed give way to those of the night. */
function hoursToShow({ hours, days, now, local_time }) {
  const last = days.at(-1).date;
  if (days.length > 1) return hours.filter((hour) => hour.time.slice(0, 10) <= last);
  const coming = now ? hours.findIndex((hour) => Date.parse(hour.time) + HOUR > Date.parse(local_time)) : 0;
  const start = Math.max(0, Math.min(coming, hours.length - HOURS_FOR_ONE_DAY));
  return hours.slice(start, start + HOURS_FOR_ONE_DAY);
}

export function chart(report, dayName) {
  const hours = hoursToShow(report);
  if (hours.length < 3) return null;
  const { temperature: degrees, precip: depth } = report.units;
  const [start, end] = [hours[0], hours.at(-1)].map((hour) => Date.parse(hour.time));
  const temperatures = hours.map((hour) => hour.temperature);
  const [low, high] = [Math.min(...temperatures), Math.max(...temperatures)];
  const rate = (hour) => (hour.precip ?? 0) / (hour.hours ?? 1);
  const wettest = Math.max(...hours.map(rate));
  const width = (92 * HOUR) / (end - start + HOUR);
  const x = (time) => 5 + ((Date.parse(time) - start) / HOUR) * width;
  const y = (hour) => 58 - ((hour.temperature - low) / (high - low || 1)) * 42;

  const bars = hours.filter(rate).map((hour) => {
    const height = Math.max(2, (30 * rate(hour)) / Math.max(wettest, FULL_BAR[depth]));
    const box = { x: `${x(hour.time)}%`, y: `${84 - height}%`, height: `${height}%` };
    const amount = svg("title", {}, `${hour.time.slice(11, 16)} ${hour.precip} ${depth}`);
    return svg("rect", { class: "bar", ...box, width: `${width * ((hour.hours ?? 1) - 0.2)}%` }, amount);
  });
  const points = hours.map((hour) => `${x(hour.time)},${y(hour)}`).join(" ");
  const every = [1, 3, 6, 12].find((step) => hours.length / step <= LABELS);
  const labels = hours
    .filter((hour) => hour.hours || hour.time.slice(11, 13) % every === 0)
    .map((hour) => {
      const [left, clock] = [`${x(hour.time)}%`, hour.time.slice(11, 16)];
      return [
        svg("text", { x: left, y: `${y(hour) - 6}%` }, `${Math.round(hour.temperature)}°`),
        svg("text", { x: left, y: "97%", class: "axis" }, clock === "00:00" ? dayName(hour.time) : clock),
      ];
    });
  const isDry = hours.every((hour) => hour.precip === 0);
  const nowAt = x(report.local_time);

  return el(
    "figure",
    { class: "chart" },
    svg(
      "svg",
      { role: "img", "aria-label": say("chart", { low, high, unit: degrees }) },
      svg("line", { x1: "0", x2: "100%", y1: "84%", y2: "84%" }),
      report.now && svg("line", { class: "now", x1: `${nowAt}%`, x2: `${nowAt}%`, y1: "12%", y2: "84%" }),
      bars,
      svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" }, svg("polyline", { points })),
      labels,
    ),
    el(
      "figcaption",
      {},
      el("span", { class: "warm" }, `━ ${say("temperature", { unit: degrees })}`),
      wettest > 0 && el("span", { class: "wet" }, `▮ ${say("rain", { most: +wettest.toFixed(2), unit: depth })}`),
      isDry && el("span", {}, say("dry")),
    ),
  );
}
