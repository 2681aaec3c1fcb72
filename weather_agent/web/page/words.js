// The page's own words, as [English, Chinese].

const WORDS = {
  welcome: ["Ask about the weather anywhere", "想知道哪里的天气？"],
  examples: [
    [
      "Do I need an umbrella in London tomorrow?",
      "Tokyo this weekend",
      "Weather in Springfield",
      "Air quality in Delhi",
    ],
    ["北京今天天气怎么样？", "上海明天要带伞吗？", "成都这周末天气", "西安空气质量怎么样？"],
  ],
  ask: ["Ask about the weather", "问问天气"],
  send: ["Send", "发送"],
  stop: ["Stop", "停止"],
  stopped: ["Stopped.", "已停止。"],
  thinking: ["Thinking…", "思考中…"],
  conversations: ["Conversations", "对话列表"],
  newConversation: ["New conversation", "新对话"],
  older: ["Older", "更早的对话"],
  earlier: ["Show earlier messages", "显示更早的消息"],
  delete: ["Delete “{title}”", "删除“{title}”"],
  otherLanguage: ["中文", "English"],
  theme: ["Light or dark", "浅色或深色"],

  running: ["running", "运行中"],
  done: ["done", "已完成"],
  failed: ["no result", "没有结果"],
  waiting: ["waiting for you", "等待你确认"],
  unfinished: ["not finished", "未完成"],
  whichPlace: ["Which place?", "是哪个地方？"],
  mayWrite: ["This may change something. Run it?", "这个调用可能会改动数据。要执行吗？"],
  approve: ["Approve", "批准"],
  reject: ["Reject", "拒绝"],

  localTime: ["{time} local time", "当地时间 {time}"],
  feelsLike: ["Feels like {value}", "体感 {value}"],
  humidity: ["Humidity {value}%", "湿度 {value}%"],
  wind: ["Wind {from} {speed} {unit}", "{from}风 {force}级"],
  chart: ["By the hour: {low} to {high}{unit}", "逐小时气温：{low} 至 {high}{unit}"],
  temperature: ["Temperature ({unit})", "气温（{unit}）"],
  rain: ["Rain, up to {most} {unit}/h", "降水，最大 {most} {unit}/h"],
  dry: ["No rain in these hours", "这段时间无降水"],
  today: ["Today", "今天"],
  index: ["AQI {index}", "AQI {index}"],
  highestIndex: ["AQI up to {index}", "AQI 最高 {index}"],
  usIndex: ["US AQI {us_aqi} ({level})", "美国 AQI {us_aqi}（{level}）"],
  leading: ["Led by {leading}", "首要污染物 {leading}"],
  dust: ["Dust {dust} μg/m³ ({level})", "沙尘 {dust} μg/m³（{level}）"],
  pollen: ["Pollen: {level}", "花粉：{level}"],
  alder: ["alder", "桤木"],
  birch: ["birch", "桦树"],
  grass: ["grass", "禾草"],
  mugwort: ["mugwort", "蒿草"],
  olive: ["olive", "油橄榄"],
  ragweed: ["ragweed", "豚草"],
  whatToDo: ["What to do: ", "防御指南："],
  noAlerts: ["No official warnings are in force.", "当前没有生效的官方预警。"],
  credit: ["Weather data by ", "天气数据来自 "],

  steps: ["How this was answered", "这个回答是怎么来的"],
  notKept: [
    "The request is not saved. Ask again to see the JSON that is sent.",
    "请求本身不会保存。再问一次即可看到发送的 JSON。",
  ],

  signIn: ["Sign in", "登录"],
  signOut: ["Sign out", "退出登录"],
  token: ["Token", "令牌"],
  tokenHelp: ["Enter the token that you were given for this server.", "请输入你在此服务器上的令牌。"],
  tokenRefused: ["That token was refused. Check it and try again.", "令牌无效。请检查后重试。"],

  unreachable: [
    "The server is not answering. Check that it is running, then try again.",
    "服务器没有响应。请确认它正在运行，然后重试。",
  ],
  gone: ["That conversation no longer exists. Start a new one.", "这个对话已不存在。请开始新对话。"],
  refused: [
    "The server could not do that ({reason}). Try again, or look at its log.",
    "服务器无法完成请求（{reason}）。请重试，或查看它的日志。",
  ],
  tooLong: ["The limit is {limit} characters. Shorten the question.", "问题不能超过 {limit} 个字符。请缩短后再问。"],
};

export let language = localStorage.language ?? (navigator.language.startsWith("zh") ? "zh" : "en");

export const fill = (template, values) => template.replace(/\{(\w+)\}/g, (_, name) => values[name] ?? "");

export function say(name, values) {
  const words = WORDS[name][language === "zh" ? 1 : 0];
  return values ? fill(words, values) : words;
}

export function switchLanguage() {
  localStorage.language = language = language === "zh" ? "en" : "zh";
}

export function labelPage() {
  document.documentElement.lang = language === "zh" ? "zh-CN" : "en";
  for (const element of document.querySelectorAll("[data-say]")) element.textContent = say(element.dataset.say);
  for (const element of document.querySelectorAll("[data-label]")) {
    element.ariaLabel = say(element.dataset.label);
    if ("placeholder" in element) element.placeholder = element.ariaLabel;
  }
}
