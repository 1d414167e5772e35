/** Answers worked out from the state, kept until the state next changes. */
export class DerivedCache {
  private readonly known = new Map<string, unknown>();
  private readonly inProgress = new Set<string>();
  private metCircle = false;

  /** `fallback` answers a question that comes up in its own working, as auras can make it. */
  get<T>(key: string, fallback: T, compute: () => T): T {
    if (this.inProgress.has(key)) {
      this.metCircle = true;
      return fallback;
    }
    if (this.known.has(key)) return this.known.get(key) as T;
    this.inProgress.add(key);
    const answer = compute();
    this.inProgress.delete(key);
    this.known.set(key, answer);
    // Answers found inside a circle depend on where it was entered, so they must not be kept.
    if (this.metCircle && this.inProgress.size === 0) this.clear();
    return answer;
  }

  clear(): void {
    if (this.known.size > 0) this.known.clear();
    this.metCircle = false;
  }
}
