import { rulesOf } from "../../dry-run/trial";
import type { RuleOwner } from "../../model/contents";
import type { Watch } from "../../model/engine";
import { extname, stemOf } from "../../model/paths";
import { DOCUMENT_EXTENSIONS } from "../../policy/documents/document";
import { readDocuments } from "../../policy/documents/read";
import {
  type Drafted,
  type Drafting,
  draftingDisclosure,
  draftRules,
  failsMostRows,
} from "../../policy/draft";
import { type Named, Repeats } from "../../refactor/repeats";
import type { Target } from "../commands/names";
import { type Choice, choose, chooseMany, withCancel } from "../prompts/ask";
import { askDestination } from "../prompts/destination";
import { askFiles, fileChoice, filesEndingIn } from "../prompts/files";
import { discoveredOffers } from "../results/discovered";
import { type Offer, type Offers, review } from "../results/review";
import type { Services } from "../services";
import { askConsent, requireTrust } from "./consent";
import { askColumns, evidenceOf } from "./table";

const TITLE = "Draft Rules from Documents";
const MAX_LISTED = 500;

export async function draftFromDocuments(services: Services, target: Target): Promise<void> {
  requireTrust();
  const { file } = target;
  const isOnDocument =
    file !== undefined && DOCUMENT_EXTENSIONS.includes(extname(file).slice(1).toLowerCase());
  const files = isOnDocument ? [file] : await askDocuments();
  const documents = await withCancel("Reading the documents", (watch) => readDocuments(files, watch));
  const [first = ""] = files;
  // It is asked for now, because the audit needs the rules that are there.
  const destination = await askDestination(services, isOnDocument ? {} : target, TITLE, stemOf(first));
  const { owner } = destination;
  const table = await askColumns(services, TITLE, owner, owner?.().file ?? first);
  const { rows } = table.subject;
  const profiled = rows && (await askProfiling()) ? rows : undefined;
  const { model, subject } = await askConsent(services, TITLE, table.subject, (model) =>
    draftingDisclosure({ model, documents, subject: table.subject }),
  );

  const find = async (watch: Watch): Promise<Offers> => {
    const discovered =
      profiled &&
      (await discoveredOffers(
        profiled,
        owner && { project: services.workspace.project, owner: owner() },
        watch,
      ));
    const existing = owner ? rulesAround(services, owner()) : [];
    const drafting = await draftRules({ model, documents, subject, existing }, watch);
    const repeats = new Repeats([...existing, ...drafting.drafted]);
    const others = (discovered?.sections ?? []).map((section) => ({
      ...section,
      heading: `From the data: ${section.heading.toLowerCase()}`,
      offers: section.offers.filter(({ condition }) => !repeats.find(condition)),
    }));
    return {
      notes: [...documents.flatMap(({ notes }) => notes), ...(discovered?.notes ?? [])],
      sections: [...sectionsOf(drafting), ...others],
      rejected: drafting.rejected,
    };
  };
  const source = `${documents.map(({ name }) => name).join(", ")}, on ${table.label}`;
  await review(services, {
    title: `Drafted Rules: ${stemOf(first)}`,
    source,
    destination,
    rows,
    subject,
    find,
  });
}

function sectionsOf({ drafted }: Drafting): Offers["sections"] {
  const offerOf = ({ result, ...rule }: Drafted): Offer => ({ ...rule, ...evidenceOf(result) });
  return [
    {
      heading: "From the documents",
      explanation: "Each passed the audit. Whether it says what its sentence means is for you to judge.",
      ticked: true,
      offers: drafted.filter((rule) => !failsMostRows(rule)).map(offerOf),
    },
    {
      heading: "Failing on most rows",
      explanation: "Each passed the audit, but may be the wrong way round or not meant for this data.",
      ticked: false,
      offers: drafted.filter(failsMostRows).map(offerOf),
    },
  ];
}

/** A rules file's rules apply together with the others of each dataset that loads it. */
function rulesAround({ workspace }: Services, owner: RuleOwner): Named[] {
  const loading = owner.type === "rules-file" ? workspace.project.datasetsLoading(owner.file) : [];
  return [owner, ...loading].flatMap(rulesOf);
}

async function askDocuments(): Promise<string[]> {
  const files = await filesEndingIn(DOCUMENT_EXTENSIONS, MAX_LISTED);
  // Most Markdown and text in a project is no policy.
  const rank = (file: string): number => DOCUMENT_EXTENSIONS.indexOf(extname(file).slice(1));
  files.sort((a, b) => rank(a) - rank(b) || a.localeCompare(b));
  const choices: Choice<string>[] = [
    ...files.map(fileChoice),
    { value: "other", label: "$(file) Other files…" },
  ];
  const chosen = files.length > 0 ? await chooseMany(TITLE, "Tick the policy documents", choices) : ["other"];
  if (!chosen.includes("other")) return chosen;
  const others = await askFiles({ title: TITLE, filters: { Documents: DOCUMENT_EXTENSIONS } });
  return [...chosen.filter((file) => file !== "other"), ...others];
}

function askProfiling(): Promise<boolean> {
  return choose(TITLE, "Which rules do you want?", [
    { value: false, label: "From the documents" },
    {
      value: true,
      label: "From the documents and the data",
      description: "adds profiled rules, found without a model",
    },
  ]);
}
