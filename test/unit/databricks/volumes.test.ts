import { expect, test } from "vitest";
import { listFolder, readVolumeFile, statPath, writeVolumeFile } from "../../../src/databricks";
import { signedIn } from "./support";

const VOLUME = "/Volumes/main/quality/rules";
const FILE = `${VOLUME}/ü 100% #1?.yaml`;
const [OLD, NEW] = [Buffer.from("old"), Buffer.from("\uFEFFnew: '東京😀'\r\n")];

async function volume() {
  const { fake, connection } = await signedIn();
  fake.files.set(FILE, OLD);
  const puts = (): number => fake.requests.filter((line) => line.startsWith("PUT")).length;
  return { fake, connection, puts };
}

test("browses from the catalogs down to a file", async () => {
  const { fake, connection } = await volume();
  for (const name of ["a/deep.json", "b.json"]) fake.files.set(`${VOLUME}/${name}`, "{}");
  const names = async (path: string): Promise<string[]> =>
    (await listFolder(connection, path)).map(({ name, isFolder }) => name + (isFolder ? "/" : ""));
  expect(
    await Promise.all(["/Volumes", "/Volumes/main", "/Volumes/main/quality/", VOLUME].map(names)),
  ).toEqual([["main/"], ["quality/"], ["rules/"], ["ü 100% #1?.yaml", "a/", "b.json"]]);
  expect(await statPath(connection, FILE)).toEqual({
    isFolder: false,
    size: 3,
    modified: Date.UTC(2026, 0, 1),
  });
  expect(await statPath(connection, `${VOLUME}/a`)).toMatchObject({ isFolder: true });
  expect(await statPath(connection, `${VOLUME}/none`)).toBeUndefined();
});

test("an upload holds every byte", async () => {
  const { fake, connection } = await volume();
  expect(
    await writeVolumeFile(connection, FILE, NEW, await readVolumeFile(connection, `dbfs:${FILE}`)),
  ).toEqual({ written: true });
  expect(fake.files.get(FILE)).toEqual(NEW);
});

test("a file that changed, appeared or went is not written", async () => {
  const { connection, puts } = await volume();
  expect(await writeVolumeFile(connection, FILE, NEW, Buffer.from("older"))).toEqual({
    written: false,
    remote: OLD,
  });
  expect(await writeVolumeFile(connection, FILE, NEW, undefined)).toEqual({ written: false, remote: OLD });
  expect(await writeVolumeFile(connection, `${VOLUME}/gone`, NEW, OLD)).toEqual({
    written: false,
    remote: undefined,
  });
  expect(puts()).toBe(0);
});

test("reading back finds a write that was lost", async () => {
  const { fake, connection } = await volume();
  fake.fail(/PUT/, { status: 204 });
  await expect(writeVolumeFile(connection, FILE, NEW, OLD)).rejects.toThrow(
    "does not hold what was just written",
  );
});

test("after a cut connection it looks, and does not write again", async () => {
  const { fake, connection, puts } = await volume();
  fake.fail(/PUT/, "cut");
  await expect(writeVolumeFile(connection, FILE, NEW, OLD)).rejects.toThrow("was not saved");
  fake.fail(/PUT/, "cut-after");
  expect(await writeVolumeFile(connection, FILE, NEW, OLD)).toEqual({ written: true });
  expect(puts()).toBe(2);
});

test("cancelling a write says that it may have happened", async () => {
  const { fake, connection, puts } = await volume();
  fake.fail(/PUT/, "hang");
  const controller = new AbortController();
  const writing = writeVolumeFile(connection, FILE, NEW, OLD, controller.signal);
  await expect.poll(puts, { timeout: 20_000 }).toBe(1);
  controller.abort();
  await expect(writing).rejects.toThrow("holds either the old text or the new");
});

test.each(["rules.yaml", "/Workspace/a/b/c/d", `${VOLUME}/../x/y.yaml`, VOLUME, `${VOLUME}/a/`])(
  "%s is no file of a Volume",
  async (path) => {
    const { fake, connection } = await volume();
    await expect(readVolumeFile(connection, path)).rejects.toThrow("Write it as /Volumes/");
    expect(fake.requests).toEqual([]);
  },
);
