// The server's own tables: conditions, errors, the six steps and limits.

export const about = await (await fetch("page/about.json")).json();
