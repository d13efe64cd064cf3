import fc from 'fast-check';

// Every run sees the same random inputs, unless FUZZ_SEED asks for others.
fc.configureGlobal({ seed: Number(process.env.FUZZ_SEED ?? 1) });
