import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test } from "vitest";
import { FileChanged } from "../../../src/disk/failures";
import { guardWrite, writeFile } from "../../../src/disk/write";

let folder: string;
const at = (name: string) => join(folder, name);
const read = (name: string) => fs.readFileSync(at(name), "utf8");
const OLD = Buffer.from("old");
beforeEach(() => {
  folder = fs.mkdtempSync(join(tmpdir(), "write-test-"));
  fs.writeFileSync(at("a"), OLD);
});
afterEach(() => fs.rmSync(folder, { recursive: true, force: true }));

test("keeps the mode, and leaves nothing beside the file", async () => {
  fs.chmodSync(at("a"), 0o766);
  await writeFile(at("a"), "new", OLD);
  expect([read("a"), fs.statSync(at("a")).mode & 0o777, fs.readdirSync(folder)]).toEqual([
    "new",
    0o766,
    ["a"],
  ]);
});

test("writes through a symbolic link, also to a file that is yet to be made", async () => {
  fs.symlinkSync("a", at("link"));
  fs.symlinkSync("later/b", at("dangling"));
  await writeFile(at("link"), "new", OLD);
  await writeFile(at("dangling"), "made", "nothing");
  expect([read("a"), read("later/b")]).toEqual(["new", "made"]);
  expect(["link", "dangling"].map((name) => fs.lstatSync(at(name)).isSymbolicLink())).toEqual([true, true]);
});

test("keeps hard links together", async () => {
  fs.linkSync(at("a"), at("twin"));
  await writeFile(at("a"), "longer text", OLD);
  expect([read("twin"), fs.readdirSync(folder).sort()]).toEqual(["longer text", ["a", "twin"]]);
});

test("leaves a file alone that was changed, made or deleted meanwhile", async () => {
  await expect(writeFile(at("a"), "new", Buffer.from("odd"))).rejects.toThrow(FileChanged);
  await expect(writeFile(at("a"), "new", "nothing")).rejects.toThrow(FileChanged);
  await expect(writeFile(at("gone"), "new", OLD)).rejects.toThrow(FileChanged);
  expect([read("a"), fs.readdirSync(folder)]).toEqual(["old", ["a"]]);
});

test("of eight writers who read the same text, one wins and the others hear of it", async () => {
  const results = await Promise.allSettled([..."12345678"].map((text) => writeFile(at("a"), text, OLD)));
  const winners = results.flatMap(({ status }, index) => (status === "fulfilled" ? String(index + 1) : []));
  expect(winners).toEqual([read("a")]);
  expect(
    results.filter((result) => result.status === "rejected" && result.reason instanceof FileChanged),
  ).toHaveLength(7);
});

test("does not write in place over what a crash has left", async () => {
  fs.linkSync(at("a"), at("twin"));
  fs.writeFileSync(at(".a.backup"), "older, and whole");
  await expect(writeFile(at("a"), "new", OLD)).rejects.toThrow(".a.backup");
  expect([read("a"), read(".a.backup")]).toEqual(["old", "older, and whole"]);
});

test("puts the old contents back when a write in place fails half way", async () => {
  const failing = async () => {
    fs.writeFileSync(at("a"), "ha");
    throw new Error("ENOSPC: no space left on device, write");
  };
  await expect(guardWrite(at("a"), OLD, failing)).rejects.toThrow("no space left on device");
  expect([read("a"), fs.readdirSync(folder)]).toEqual(["old", ["a"]]);
});
