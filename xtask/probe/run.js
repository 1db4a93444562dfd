// Prints the hashes of the probe's wasm32 build, as its `main` does elsewhere.
const bytes = require("node:fs").readFileSync(process.argv[2]);
const probe = new WebAssembly.Instance(new WebAssembly.Module(bytes)).exports;

const hashes = [];
for (let hash; (hash = probe.probe_hash(hashes.length)) !== 0n; ) {
  hashes.push(BigInt.asUintN(64, hash).toString(16).padStart(16, "0"));
}
console.log(hashes.join(" "));
