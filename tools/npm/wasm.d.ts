/** What index.js uses of the script that Emscripten writes. */
export interface Library {
    HEAPU8: Uint8Array;
    HEAPU32: Uint32Array;
    addFunction(callback: (...values: number[]) => number, signature: string): number;
    [name: `_${string}`]: (...values: number[]) => number;
}

export default function load(): Promise<Library>;
