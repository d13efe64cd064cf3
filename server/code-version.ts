declare const SOURCE_DIGEST: string | undefined;

/** Differs between any two builds from different sources, so a cache that names it never outlives its code. */
export const CODE_VERSION = typeof SOURCE_DIGEST === 'string' ? SOURCE_DIGEST : 'unbuilt';
