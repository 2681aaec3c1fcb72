// What a weather tool's artifact looks like.

import { about } from "./about.js";
import { chart } from "./chart.js";
import { el } from "./dom.js";
import { fill, language, say } from "./words.js";

// The server's icons are those that line up in a terminal.
const FINER_ICONS = { "🌞": "☀️", "⚪": "☁️", "🌁": "🌫️", "☔": "🌧️", "💧": "🌧️", "⛄": "🌨️", "⚡": "⛈️" };

const degrees = (value) => (value == null ? "–" : `${Math.round(value)}°`);
const conditionName = ({ condition }) => about.conditions[condition]?.[language];
const datePart = (time, part) => new Date(time.slice(0, 10)).toLocaleDateString(language, { timeZone: "UTC", ...part });
const weekday = (time) => datePart(time, { weekday: "short" });

function icon({ condition }, isNight) {
  const plain = about.conditions[condition]?.icon;
  const shown = isNight && ["🌞", "⛅"].includes(plain) ? "🌙" : (FINER_ICONS[plain] ?? plain);
  return el("span", { class: "icon", "aria-hidden": true }, shown);
}

function present({ now, units, days, local_time }) {
  const [today, clock] = [days.find((day) => local_time.startsWith(day.date)), local_time.slice(11, 16)];
  const from = language === "zh" ? about.compass[now.wind_from] : now.wind_from;
  const details = [
    "feels_like" in now && say("feelsLike", { value: degrees(now.feels_like) }),
    "humidity" in now && say("humidity", { value: now.humidity }),
    "wind" in now && say("wind", { from, speed: Math.round(now.wind), unit: units.wind, force: now.wind_force }),
  ];
  return el(
    "div",
    { class: "present" },
    icon(
      now,
      today.polar === "night" || clock < today.sunrise || (clock > today.sunset && today.sunset > today.sunrise),
    ),
    el("b", {}, `${Math.round(now.temperature)}${units.temperature}`),
    el("div", {}, el("strong", {}, conditionName(now)), el("p", {}, details.filter(Boolean).join(" · "))),
  );
}

function dayCell({ date, from, until }, { local_time }) {
  const year = date.slice(0, 4) === local_time.slice(0, 4) ? undefined : "numeric";
  const name = local_time.startsWith(date) ? say("today") : weekday(date);
  return el(
    "th",
    { scope: "row" },
    name,
    " ",
    el("small", {}, datePart(date, { year, month: "short", day: "numeric" }), from && ` ${from}–${until}`),
  );
}

/** For the normals, and for a period with too many days to draw. */
const summary = (report) => el("p", {}, report.summary);

function weather(report) {
  if (!report.days.length) return summary(report);
  const days = [...report.days, ...report.ahead];
  const extremes = days.flatMap((day) => [day.low, day.high]).filter((value) => value != null);
  const [coldest, warmest] = [Math.min(...extremes), Math.max(...extremes)];
  const share = (value) => `${(100 * value) / (warmest - coldest || 1)}%`;
  const rows = days.map((day) => {
    const range = { marginLeft: share(day.low - coldest), width: share(day.high - day.low) };
    const rain =
      day.precip_chance >= 20 ? `${day.precip_chance}%` : day.precip > 0 && `${day.precip} ${report.units.precip}`;
    return el(
      "tr",
      { class: report.days.includes(day) ? "asked" : null },
      dayCell(day, report),
      el("td", {}, icon(day), " ", conditionName(day)),
      el("td", { class: "figure wet" }, rain),
      el("td", { class: "figure" }, degrees(day.low)),
      el("td", { class: "range" }, el("div", {}, el("div", { style: range }))),
      el("td", { class: "figure" }, degrees(day.high)),
    );
  });
  return [report.now && present(report), chart(report, weekday), el("table", {}, rows)];
}

/** China's index leads where there is one. A result about pollen alone has no index. */
function airFigures(figures) {
  const { us_aqi, china_aqi, pollen, dust } = figures;
  const inChina = china_aqi != null;
  const particles = Object.entries({ "PM2.5": figures.pm2_5, PM10: figures.pm10 })
    .filter(([, value]) => value != null)
    .map(([name, value]) => `${name} ${value} μg/m³`);
  const leading = figures.china_leading?.map((name) => name[language]).join(", ");
  const counts = Object.entries(pollen ?? {}).map(([kind, count]) => `${say(kind)} ${count}`);
  const lines = [
    [leading && say("leading", { leading }), ...particles],
    [inChina && say("usIndex", { us_aqi, level: figures.level[language] })],
    pollen ? [say("pollen", { level: figures.pollen_level[language] }), ...counts] : [],
    [dust != null && say("dust", { dust, level: figures.dust_level[language] })],
  ];
  const details = lines.map((line) => line.filter(Boolean).join(" · ")).filter(Boolean);
  const level = (inChina ? figures.china_level : figures.level)?.[language];
  return [level && el("strong", {}, level), details.map((line) => el("p", {}, line))];
}

function air(report) {
  const { now } = report;
  const index = (day) => {
    if (day.china_aqi == null) return day.us_aqi != null && say("highestIndex", { index: day.us_aqi });
    return say(day.hours ? "highestIndex" : "index", { index: day.china_aqi });
  };
  const row = (day) =>
    el("tr", {}, dayCell(day, report), el("td", {}, day.hours, " ", index(day)), el("td", {}, airFigures(day)));
  return [
    now && el("div", { class: "present" }, el("b", {}, now.china_aqi ?? now.us_aqi), el("div", {}, airFigures(now))),
    el("table", {}, report.days.map(row)),
    el("p", {}, (report.china_scale ?? report.scale)[language]),
  ];
}

function alerts(report) {
  const warning = ({ event, level, sender, starts, ends, text, instruction }) => {
    const period = (starts || ends) && `${starts ?? "…"} – ${ends ?? "…"}`;
    return el(
      "div",
      { class: "warning" },
      el("strong", {}, `⚠ ${[event, level?.[language]].filter(Boolean).join(" · ")}`),
      el("small", {}, [period, sender].filter(Boolean).join(" · ")),
      instruction && el("div", {}, el("b", {}, say("whatToDo")), instruction),
      el("div", {}, text),
    );
  };
  return report.alerts.length ? report.alerts.map(warning) : el("strong", {}, say("noAlerts"));
}

function card(body, report) {
  const [name, ...areas] = report.place[language];
  const { source } = report;
  const time = `${datePart(report.local_time, { month: "short", day: "numeric" })} ${report.local_time.slice(11, 16)}`;
  const link = el("a", { href: /^https:/.test(source.url) ? source.url : null, target: "_blank" }, source.name);
  return el(
    "article",
    { class: `card ${report.kind}` },
    el(
      "header",
      {},
      el("h3", {}, name, " ", el("small", {}, areas.join(language === "zh" ? "，" : ", "))),
      el("small", {}, say("localTime", { time })),
    ),
    report.notes.map((note) => el("div", { class: "warning" }, note[language])),
    body(report),
    el("footer", {}, say("credit"), link, source.licence && ` (${source.licence})`),
  );
}

const VIEWS = {
  weather: (report) => card(weather, report),
  climate: (report) => card(summary, report),
  air: (report) => card(air, report),
  alerts: (report) => card(alerts, report),
  error: ({ error, details }) => el("p", { class: "error" }, fill(about.errors[error][language], details)),
  candidates: ({ candidates }, ask) =>
    el(
      "div",
      { class: "choices", role: "group", "aria-label": say("whichPlace") },
      candidates.map((label) => el("button", { onclick: () => ask(label[language]) }, label[language])),
    ),
};

/** Null for any other tool's result. */
export const resultView = ({ name, artifact }, ask) =>
  about.tools.includes(name) ? VIEWS[artifact?.kind]?.(artifact, ask) : null;
