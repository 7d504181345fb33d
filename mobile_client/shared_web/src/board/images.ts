// The pictures that are files of the game. Whatever shows one can also do without it.
import { loadFile } from "../net/game_files.js";

export type Image = HTMLImageElement;

const loaded = new Map<string, Image>();
const loads = new Map<string, Promise<Image | undefined>>();

/** The picture, if it has come. */
export function imageAt(path: string | undefined): Image | undefined {
  return loaded.get(path ?? "");
}

async function decode(src: string): Promise<Image> {
  const image = Object.assign(new Image(), { src });
  await image.decode();
  return image;
}

/** Never rejects. A picture that failed is asked for again by the next call. */
export function loadImage(path: string): Promise<Image | undefined> {
  const load =
    loads.get(path) ??
    loadFile(path, decode).then(
      (image) => loaded.set(path, image).get(path),
      () => {
        loads.delete(path);
        console.warn(`The picture ${path.slice(0, 200)} cannot be shown.`);
        return undefined;
      },
    );
  loads.set(path, load);
  return load;
}

export function cssUrl({ src }: Image): string {
  return `url(${JSON.stringify(src)})`;
}
