// The script's layers, for dependency-cruiser. A module imports only from its own layer and those below.
const LAYERS = [
  ["an edition's entry point", ["pocket/", "play/screen\\.js", "play/watch\\.js"]],
  ["the edition with a server", ["play/server/"]],
  ["running the screen", ["play/running\\.js"]],
  ["pages", ["play/pages/"]],
  ["the form for the rules", ["play/rules_form/"]],
  ["questions", ["play/questions/"]],
  ["the entry panel", ["play/panel/"]],
  ["views", ["play/views/"]],
  ["the device", ["play/device/"]],
  ["what a person can do", ["play/actions/"]],
  ["sync", ["play/sync/"]],
  ["merging", ["play/merging/"]],
  ["what the phone stores", ["play/storage/"]],
  ["words", ["play/words/"]],
  ["the rules", ["play/gin/"]],
  ["what every page shares", ["shared/"]],
];

const pathsOf = (layers) => layers.flatMap(([, paths]) => paths.map((path) => `^static/${path}`));

const downward = LAYERS.slice(1).map((layer, above) => ({
  name: `${layer[0]} may not import a higher layer`,
  severity: "error",
  from: { path: pathsOf([layer]) },
  to: { path: pathsOf(LAYERS.slice(0, above + 1)) },
}));

module.exports = {
  forbidden: [
    { name: "no cycles", severity: "error", from: {}, to: { circular: true } },
    {
      name: "each module of the screen belongs to a layer",
      severity: "error",
      from: {},
      to: { path: "^static/play/", pathNot: pathsOf(LAYERS) },
    },
    ...downward,
  ],
};
