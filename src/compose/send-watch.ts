// Thunderbird abandons a send without any event if a key is missing, or if it is a background send. The editor is
// locked during a send, so typing shows that it has ended, except while the spelling dialog is open.

/** Thunderbird locks the editor asynchronously, so earlier edits are ignored. Also the interval between reports. */
const MIN_EDIT_DELAY_MS = 1000;

export class SendWatch {
  mayHaveSpellingDialog = false;
  /** Undefined while no send is in progress. */
  private startedAt: number | undefined;

  constructor(private readonly onEditedAfterSend: () => void) {
    document.addEventListener("input", () => this.recordEdit());
    // The spelling dialog stays open only if it finds a word, which it selects.
    document.addEventListener("selectionchange", () => {
      if (this.startedAt !== undefined && !getSelection()!.isCollapsed) this.mayHaveSpellingDialog = true;
    });
  }

  start(): void {
    this.startedAt = performance.now();
  }

  stop(): void {
    this.startedAt = undefined;
    this.mayHaveSpellingDialog = false;
  }

  recordEdit(): void {
    if (this.mayHaveSpellingDialog) return;
    if (this.startedAt === undefined || performance.now() - this.startedAt < MIN_EDIT_DELAY_MS) return;
    this.start();
    this.onEditedAfterSend();
  }
}
