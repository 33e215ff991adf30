import { foldersAbove } from "../model/paths";
import { WriteFailure } from "./failures";
import { statOf } from "./files";
import { nativePath } from "./paths";

/** Nothing replaces the rows that a result was made from, or joins them in their folder. */
export function refuseToWriteOverSample(file: string, sample: string): void {
  const source = statOf(sample);
  const isSample = (path: string): boolean => {
    const stats = statOf(path);
    return stats !== undefined && stats.ino === source?.ino && stats.dev === source.dev;
  };
  if (isSample(file)) throw new WriteFailure(`${nativePath(file)} is the sample. Choose another file.`);
  if ([...foldersAbove(file)].some(isSample))
    throw new WriteFailure(
      `${nativePath(file)} would become part of the sample. Choose a file outside its folder.`,
    );
}
