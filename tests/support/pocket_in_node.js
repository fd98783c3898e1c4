// A pocket edition's archive in memory, which tests/support/copy_holders.py drives line by line.
const pockets = {};
let seed = 1;
Math.random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;

function put(pocket, { games, book }) {
  for (const saved of games) pocket.games.set(saved.uid, structuredClone(saved));
  pocket.book = structuredClone(book ?? pocket.book);
}

const COMMANDS = {
  start(pocket, players, rules, date) {
    const game = emptyGame({ players, rules: { ...DECLARED.defaults, ...rules }, first_dealer: 0 }, randomHex(16), date);
    put(pocket, { games: [newlySaved(game, pocket.games.size)] });
    return game.uid;
  },
  change(pocket, uid, values, key) {
    const saved = pocket.games.get(uid);
    put(pocket, { games: [savedWithChanges(saved, [changeTo(gameOf(saved), values, key)])] });
  },
  move: (pocket, uid, intoBin) => put(pocket, { games: [savedAfterMove(pocket.games.get(uid), intoBin)] }),
  rename: (pocket, from, to) => put(pocket, withPlayerRenamed([...pocket.games.values()], pocket.book, from, to)),
  games: (pocket) => [...pocket.games.values()],
  copy: (pocket) => copyFile([...pocket.games.values()], pocket.book).text(),
  take(pocket, text, answer) {
    const [games, { copy }] = [[...pocket.games.values()], readCopy(text)];
    const planned = (answers) => planCopy(archiveAsCopy(games, pocket.book), copy, answers);
    const shown = [...describeCopyNews(planned({})), ...describeCopyQuestions(planned({}))];
    put(pocket, archiveAfter(games, planned(copy.games.map(() => answer))));
    return shown.map(({ title }) => title);
  },
};

require("node:readline").createInterface({ input: process.stdin }).on("line", async (line) => {
  const [name, now, command, ...values] = JSON.parse(line);
  Date.now = () => now;
  pockets[name] ??= { games: new Map(), book: { players: [], earlierRecords: [], deleted: [] } };
  console.log(JSON.stringify((await COMMANDS[command](pockets[name], ...values)) ?? null));
});
