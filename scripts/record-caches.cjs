// Preloaded into the built CLI: when the run ends, saves V8's code cache for each bundle that the run loaded.
const fs = require("node:fs");
const path = require("node:path");
const vm = require("node:vm");

const folder = path.join(__dirname, "..", "dist", "cache");

vm.Script = class extends vm.Script {
  constructor(source, options) {
    super(source, options);
    const name = `${path.basename(options.filename)}.${process.versions.v8}-${process.platform}-${process.arch}`;
    process.on("exit", () => fs.writeFileSync(path.join(folder, name), this.createCachedData()));
  }
};
// A cache is loaded before any flag is changed.
require("node:v8").setFlagsFromString = () => {};
process.setMaxListeners(0);
fs.mkdirSync(folder, { recursive: true });
