// How talking to the server is going. In the pocket edition this never changes.

export const serverStatus = {
  /** @type {"unknown" | "online" | "offline" | "failing"} */
  connection: "unknown",
  /** What the server said, while it is failing. */
  failure: "",
};

/** @type {Set<string>} The uids of games with unsaved changes that no link on this phone reaches. */
export const strandedGames = new Set();
