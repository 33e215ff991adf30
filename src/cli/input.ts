import { createReadStream } from "node:fs";
import { reasonOf } from "../disk/failures";
import { isUtf8Text, requireSourceSize, sourceText } from "../disk/files";
import { displayPath, modelPath, nativePath } from "../disk/paths";
import { Refusal } from "../model/refusal";
import { UsageError } from "./exit";

/** The text of a file, or for `-` of standard input. A pipe has no size to ask for, so it is counted as it comes. */
export async function readInput(path: string): Promise<{ name: string; text: string }> {
  const file = modelPath(path);
  const name = path === "-" ? "standard input" : displayPath(file);
  try {
    const chunks: Buffer[] = [];
    let size = 0;
    const stream: AsyncIterable<Buffer> = path === "-" ? process.stdin : createReadStream(nativePath(file));
    for await (const chunk of stream) {
      requireSourceSize((size += chunk.length));
      chunks.push(chunk);
    }
    const bytes = Buffer.concat(chunks);
    if (!isUtf8Text(bytes)) throw new Refusal("it is not UTF-8. Save it as UTF-8");
    return { name, text: sourceText(file, bytes.toString()) };
  } catch (error) {
    throw new UsageError(`Cannot read ${name}: ${reasonOf(error)}.`);
  }
}
