// hlslc.h for JavaScript. Its structs are read and written as 32-bit words.
import load from "./wasm.js";

/** @import {Diagnostic, Options, Result} from "./index.d.ts" */

const WANT_REFLECTION = 1 << 1;
const WANT_HOST_HEADER = 1 << 2;
const OUTPUT_PREPROCESSED = 3;
const OUTPUT_REFLECTION = 5;
const OUTPUT_HOST_HEADER = 6;
const SEVERITIES = /** @type {const} */ (["note", "warning", "error"]);

const library = await load();

/** @type {(address: number, count: number) => Uint32Array} */
const wordsAt = (address, count) => library.HEAPU32.slice(address / 4, address / 4 + count);

/** @type {(address: number) => string} */
const textAt = (address) =>
    new TextDecoder().decode(library.HEAPU8.subarray(address, library.HEAPU8.indexOf(0, address)));

/** One call of compile(), and the memory that it has lent to the library. */
class Call {
    /** @type {number[]} */
    blocks = [];
    /** @type {unknown[]} */
    thrown = [];

    /** @param {Options["include"]} include */
    constructor(include) {
        this.include = include;
    }

    /**
     * Returns the address and the size of a copy, which a zero byte follows.
     * @param {string | Uint8Array} data
     */
    lend(data) {
        const bytes = typeof data === "string" ? new TextEncoder().encode(data) : data;
        if (!ArrayBuffer.isView(bytes))
            throw new TypeError("hlslc takes text as a string or a Uint8Array, not as a promise or any other value");
        const address = library._malloc(bytes.byteLength + 1);
        if (!address)
            throw new RangeError("hlslc is out of memory");
        this.blocks.push(address);
        library.HEAPU8.set(new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength), address);
        library.HEAPU8[address + bytes.byteLength] = 0;
        return [address, bytes.byteLength];
    }

    /** @param {number[]} words */
    lendWords(words) {
        return this.lend(new Uint8Array(Uint32Array.from(words).buffer))[0];
    }
}

/** An include callback may itself compile. @type {Call[]} */
const calls = [];

// An exception must not unwind through the compiler, which would leave its memory taken.
const includeCallback = library.addFunction((depth, path, data, size) => {
    const call = calls[depth];
    try {
        const contents = call.thrown.length ? null : call.include?.(textAt(path));
        if (contents === null || contents === undefined)
            return 0;
        const [address, length] = call.lend(contents);
        library.HEAPU32[data / 4] = address;
        library.HEAPU32[size / 4] = length;
        return 1;
    } catch (error) {
        call.thrown.push(error);
        return 0;
    }
}, "iiiii");

/** @type {(address: number) => Diagnostic} */
function diagnosticAt(address) {
    const [severity, message, name, file, line, column, endLine, endColumn] = wordsAt(address, 8);
    return {
        severity: SEVERITIES[severity], message: textAt(message), name: name ? textAt(name) : null,
        file: file ? textAt(file) : null, line, column, endLine, endColumn,
    };
}

/** @type {(result: number, kind: number) => string | null} */
function outputOf(result, kind) {
    const output = library._hlslc_result_find_output(result, kind);
    return output ? textAt(wordsAt(output, 3)[2]) : null;
}

/** @type {(result: number) => Result} */
function resultAt(result) {
    const words = library._hlslc_result_words(result);
    return {
        ok: library._hlslc_result_status(result) === 0,
        spirv: words ? wordsAt(words, library._hlslc_result_word_count(result)) : null,
        messages: textAt(library._hlslc_result_messages(result)),
        diagnostics: Array.from({length: library._hlslc_result_diagnostic_count(result)},
            (_, i) => diagnosticAt(library._hlslc_result_diagnostic(result, i))),
        dependencies: Array.from({length: library._hlslc_result_dependency_count(result)},
            (_, i) => textAt(library._hlslc_result_dependency(result, i))),
        preprocessed: outputOf(result, OUTPUT_PREPROCESSED),
        reflection: outputOf(result, OUTPUT_REFLECTION),
        hostHeader: outputOf(result, OUTPUT_HOST_HEADER),
    };
}

/** @type {(call: Call, source: string | Uint8Array, options: Options) => number} */
function lendRequest(call, source, options) {
    const args = call.lendWords(options.args.map((argument) => call.lend(argument)[0]));
    const name = options.name === undefined ? 0 : call.lend(options.name)[0];
    const flags = (options.reflect ? WANT_REFLECTION : 0) | (options.hostHeader ? WANT_HOST_HEADER : 0);
    const [cache, padding] = [0, 0];
    const fields = [args, options.args.length, ...call.lend(source), name, includeCallback, calls.indexOf(call),
        cache, padding, flags, 0];
    return call.lendWords([4 * (fields.length + 1), ...fields]);
}

export const version = textAt(library._hlslc_version());

/** @type {(source: string | Uint8Array, options: Options) => Result} */
export function compile(source, options) {
    const call = new Call(options.include);
    let result = 0;
    calls.push(call);
    try {
        result = library._hlslc_compile(lendRequest(call, source, options));
        if (call.thrown.length)
            throw call.thrown[0];
        return resultAt(result);
    } finally {
        library._hlslc_result_free(result);
        call.blocks.forEach((address) => library._free(address));
        calls.pop();
    }
}
