import { dataFormatOf } from "../../model/paths";
import { startOf } from "../../project/navigation";
import { printRulesFile } from "../../sources/rulesFile/print";
import { askNewRulesFile, createFile } from "../prompts/newFile";
import type { Services } from "../services";
import { reveal } from "../workspace/reveal";

export async function newRulesFile(services: Services): Promise<void> {
  const file = await askNewRulesFile(services.workspace, "New Rules File", "rules/rules.expectations.json");
  await createFile(
    services,
    file,
    printRulesFile({ form: "grouped", format: dataFormatOf(file) ?? "json", rules: [] }),
  );
  await reveal(services.workspace, () => startOf(file));
}
