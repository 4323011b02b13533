/** Counts the messages of one run, and estimates the remaining time from the mean rate. */
export class Progress {
  done = 0;
  total = 0;
  private readonly startedAt = Date.now();

  get report(): { done: number; total: number; secondsLeft?: number } {
    const done = Math.min(this.done, this.total);
    if (done === 0) return { done, total: this.total };
    const secondsPerMessage = (Date.now() - this.startedAt) / 1000 / done;
    return { done, total: this.total, secondsLeft: Math.ceil((this.total - done) * secondsPerMessage) };
  }
}
