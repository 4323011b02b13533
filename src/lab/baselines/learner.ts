import { PythonService } from "../python.ts";

const SCRIPT = new URL("learner.py", import.meta.url);

export type TextLearner = "svm" | "word2vec-logistic" | "word2vec-tree";

/** Client for a model in learner.py, which stores the examples and retrains on its own schedule. */
export class Learner<Example, Input, Output> {
  private readonly python: PythonService<{ examples: Example[]; question: Input }, Output>;
  private readonly pendingExamples: Example[] = [];

  constructor(name: TextLearner | "signals") {
    this.python = new PythonService(SCRIPT, [name], name.startsWith("word2vec") ? ["sklearn", "gensim"] : ["sklearn"]);
  }

  add(example: Example): void {
    this.pendingExamples.push(example);
  }

  predictScores(question: Input): Promise<Output> {
    return this.python.sendRequest({ examples: this.pendingExamples.splice(0), question });
  }

  close(): void {
    this.python.close();
  }
}
