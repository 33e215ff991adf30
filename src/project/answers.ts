import { remember } from "../model/collections";

/** What each file was told when it was linked, so that a new configuration links only those it concerns. */
export class Answers {
  private readonly byFile = new Map<string, Map<string, () => boolean>>();

  /** Asks, and keeps the question under its topic. The answer is plain data. */
  give<Answer>(file: string, topic: string, ask: () => Answer): Answer {
    const answer = ask();
    const tests = remember(this.byFile, file, () => new Map<string, () => boolean>());
    tests.set(topic, () => JSON.stringify(ask()) === JSON.stringify(answer));
    return answer;
  }

  wasAsked(file: string, isTopic: (topic: string) => boolean): boolean {
    return [...(this.byFile.get(file)?.keys() ?? [])].some(isTopic);
  }

  forget(file: string): void {
    this.byFile.delete(file);
  }

  /** The files that would now be told something else. */
  outdated(): string[] {
    return [...this.byFile]
      .filter(([, tests]) => ![...tests.values()].every((holds) => holds()))
      .map(([file]) => file);
  }
}
