// A model's Markdown. HTML in it stays text, and an image becomes its address: nothing runs or loads.

import { Marked } from "./vendor/marked.min.js";
import "./vendor/purify.min.js";

const TAGS = "p br hr a strong em del code pre blockquote ul ol li h1 h2 h3 h4 h5 h6 table thead tbody tr th td";

// CommonMark leaves **气温：**25°C as it is, because Chinese has no space after the closing stars.
const boldBesidePunctuation = {
  name: "bold",
  level: "inline",
  tokenizer(source) {
    const match = /^\*\*([^\s*](?:[^*\n]*[^\s*])?)\*\*(?!\*)/.exec(source);
    return match && { type: "strong", raw: match[0], tokens: this.lexer.inlineTokens(match[1]) };
  },
};

const marked = new Marked({
  breaks: true,
  extensions: [boldBesidePunctuation],
  tokenizer: {
    html() {},
    tag() {},
    // 10~20°C and 3~4级 are ranges, not struck-out text.
    del: (source) => (source.startsWith("~~") ? false : undefined),
  },
  walkTokens(token) {
    if (token.type === "image") Object.assign(token, { type: "text", text: token.raw, tokens: undefined });
  },
});

DOMPurify.addHook("afterSanitizeAttributes", (node) => {
  if (node.href) Object.assign(node, { target: "_blank", rel: "noreferrer", title: node.href });
});

export const markdown = (text) =>
  DOMPurify.sanitize(marked.parse(text), {
    ALLOWED_TAGS: TAGS.split(" "),
    ALLOWED_ATTR: ["href", "start", "align"],
    ADD_URI_SAFE_ATTR: ["start", "align"],
    ALLOWED_URI_REGEXP: /^https?:\/\//i,
    RETURN_DOM_FRAGMENT: true,
  });
