/** hlslc's version, as "MAJOR.MINOR.PATCH". */
export const version: string;

export interface Options {
    /** The command line's flags, such as `["-T", "ps_6_0", "-I", "engine"]`. */
    args: readonly string[];
    /** The source's name, for messages and for the includes beside it. */
    name?: string;
    /** Is asked for each path at which an included file may be. Returns nothing where there is none. */
    include?: (path: string) => string | Uint8Array | null | undefined;
    /** Makes `reflection` and `hostHeader`. */
    reflect?: boolean;
    hostHeader?: boolean;
}

export interface Diagnostic {
    severity: "note" | "warning" | "error";
    message: string;
    /** A warning's name for -W. */
    name: string | null;
    /** Null when it is about no place in the source. */
    file: string | null;
    /** From 1. A column counts bytes of UTF-8, and the end is just past the range. */
    line: number;
    column: number;
    endLine: number;
    endColumn: number;
}

export interface Result {
    ok: boolean;
    /** The module. Null after a failure, and under -P. */
    spirv: Uint32Array | null;
    /** All diagnostics, as the program prints them. */
    messages: string;
    diagnostics: Diagnostic[];
    /** The files that were read, the source first. */
    dependencies: string[];
    /** The text of -P. */
    preprocessed: string | null;
    /** JSON. */
    reflection: string | null;
    hostHeader: string | null;
}

/** Faults in the shader or the flags are reported in the result. What `include` throws is passed on. */
export function compile(source: string | Uint8Array, options: Options): Result;
