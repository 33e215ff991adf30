import * as vscode from "vscode";
import type { Watch } from "../../model/engine";
import type { RuleDraft } from "../../model/rule";
import { counted } from "../../model/wording";
import type { Suggestion } from "../../policy/actions";
import type { Rows, Subject } from "../../policy/subject";
import type { Target } from "../commands/names";
import { report } from "../prompts/ask";
import { addOffers, askDestination, type Destination } from "../prompts/destination";
import type { Services } from "../services";
import { Job } from "./job";
import {
  PAGE_SIZE,
  type PanelRequest,
  type RejectedItem,
  type ReviewItem,
  type ReviewState,
  type RowsPage,
} from "./messages";
import { Panel, type PanelContent } from "./panel";

/** A rule to review, with the grounds for it. */
export type Offer = RuleDraft &
  Pick<ReviewItem, "evidence" | "failed" | "description" | "quotation" | "current"> & {
    readonly columns: readonly string[];
  };

export interface Offers {
  readonly notes: readonly string[];
  readonly sections: readonly {
    heading: string;
    explanation: string;
    ticked: boolean;
    offers: readonly Offer[];
  }[];
  readonly rejected?: readonly RejectedItem[];
}

type ReviewRequest = Acceptance & {
  readonly title: string;
  readonly source: string;
  /** The rows on which offers fail. */
  readonly rows?: Rows;
  /** What is known of the table, where that is not to be taken from the rows. */
  readonly subject?: Subject;
  find(watch: Watch): Promise<Offers>;
};

/** What becomes of the ticked offers. */
type Acceptance =
  /** They go where the user then says. `stem` is that of a new file's name. */
  | { readonly target: Target; readonly stem: string }
  | { readonly destination: Destination }
  /** They are there already, and get the actions picked. */
  | { changeActions(chosen: readonly Offer[]): Promise<void> };

const panel = new Panel("review");

/** Shows proposed rules to tick. Nothing is written until the user accepts them. */
export async function review(services: Services, request: ReviewRequest): Promise<void> {
  const content = new Review(services, request);
  panel.show(content);
  await content.find();
}

class Review implements PanelContent {
  private readonly job = new Job(() => panel.update(this));
  private found: Offers = { notes: [], sections: [] };
  private rows: RowsPage | undefined;
  private suggestions: Record<number, Suggestion> = {};
  /** A double click must not add the rules, or ask the model, twice. */
  private isAnswering = false;

  constructor(
    private readonly services: Services,
    private readonly request: ReviewRequest,
  ) {}

  find(): Promise<void> {
    return this.job.run(
      "changeActions" in this.request ? "Asking for actions" : "Looking for rules",
      (watch) => this.request.find(watch),
      (found) => ([this.found, this.rows, this.suggestions] = [found, undefined, {}]),
    );
  }

  state(): ReviewState {
    const { request, job, found, rows } = this;
    let index = 0;
    const sections = found.sections.map(({ offers, ticked, ...section }) => ({
      ...section,
      items: offers.map((offer) => ({ ...offer, ticked, index: index++ })),
    }));
    return {
      view: "review",
      title: request.title,
      source: request.source,
      notes: found.notes,
      sections,
      purpose: "changeActions" in request ? "change" : "add",
      suggestions: this.suggestions,
      rejected: found.rejected ?? [],
      rows,
      busy: job.busy,
      error: job.error,
    };
  }

  async handle(request: PanelRequest): Promise<void> {
    const offers = this.found.sections.flatMap((section) => section.offers);
    if (request.type === "cancel") this.job.cancel();
    if (request.type === "rerun") await this.find();
    if (request.type === "page") await this.showRows(offers, request.rule ?? 0, request.offset);
    if ((request.type === "accept" || request.type === "suggest") && !this.isAnswering) {
      const chosen = request.items.flatMap(({ index, action }) =>
        offers[index] ? { ...offers[index], index, action } : [],
      );
      this.isAnswering = true;
      await this[request.type](chosen).finally(() => (this.isAnswering = false));
    }
  }

  leave(): void {
    this.job.cancel();
  }

  private async showRows(offers: readonly Offer[], rule: number, offset: number): Promise<void> {
    const { rows } = this.request;
    const offer = offers[rule];
    if (!rows || !offer) return;
    await this.job.run(
      "Fetching the failing rows",
      (watch) => rows.engine.failingRows(rows.data, [offer], { offset, limit: PAGE_SIZE }, watch),
      (page) =>
        (this.rows = {
          ...page,
          rows: page.rows.map((row) => ({ ...row, broken: [rule] })),
          rule,
          offset,
          rules: offers,
        }),
    );
  }

  private async suggest(offers: readonly (Offer & { index: number })[]): Promise<void> {
    const { prepareSuggesting } = await import("../policy/suggest");
    const { rows, subject } = this.request;
    await this.job.run(
      "Asking for actions",
      await prepareSuggesting(this.services, offers, subject ?? rows),
      (suggested) => {
        for (const { index, suggestion } of suggested) this.suggestions[index] = suggestion;
      },
    );
  }

  private async accept(chosen: readonly Offer[]): Promise<void> {
    const { request, services } = this;
    // Otherwise the edited file would open a second time, in the panel's place.
    if (panel.otherColumn === vscode.ViewColumn.One)
      await vscode.commands.executeCommand("workbench.action.focusFirstEditorGroup");
    if ("changeActions" in request) await request.changeActions(chosen);
    else if ("destination" in request) await add(services, chosen, request.destination);
    else
      await add(
        services,
        chosen,
        await askDestination(services, request.target, request.title, request.stem),
      );
    panel.close();
  }
}

async function add(services: Services, chosen: readonly Offer[], destination: Destination): Promise<void> {
  const { added, notes } = await addOffers(services, destination, chosen);
  void report(`Added ${counted(added.length, "rule")}.`, notes);
}
