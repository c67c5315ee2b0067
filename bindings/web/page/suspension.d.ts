// JavaScript Promise Integration, which TypeScript's library lacks.
declare namespace WebAssembly {
  class Suspending {
    constructor(callee: () => Promise<void>);
  }
  function promising(callee: () => void): () => Promise<void>;
}
