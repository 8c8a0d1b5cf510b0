// usage: node batch.mjs PACKAGE --batch LIST. Runs job lines of the form `FLAG... SOURCE -Fo OUTPUT` in the package.
import {readFileSync, statSync, writeFileSync} from "node:fs";
import {argv} from "node:process";

const {compile} = await import(`${argv[2]}/index.js`);
const include = (path) => statSync(path, {throwIfNoEntry: false})?.isFile() ? readFileSync(path) : null;

for (const line of readFileSync(argv[4], "utf8").trim().split("\n")) {
    const args = line.split(" ");
    const [name, , output] = args.splice(-3);
    const result = compile(readFileSync(name), {args, name, include});
    if (result.ok)
        writeFileSync(output, result.spirv);
}
