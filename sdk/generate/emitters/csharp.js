// The C# SDK's messages and routes, and the .meta file that Unity wants beside everything in its package.
import { enumTypesFile, messagesFile } from "../csharp/messages.js";
import { metaFiles } from "../csharp/meta.js";
import { routesFile } from "../csharp/routes.js";
import { pascal } from "../csharp/text.js";

const unityPackage = "sdk/csharp/package";
const generated = `${unityPackage}/Runtime/Generated`;

export const folders = [generated];

export function emit(model) {
  const { messages } = model.playerTypes;
  // No field has this type.
  const enums = [...new Set([...model.playerTypes.enums, model.registry.getEnum("match3.v1.CloseCode")])];
  const sources = new Map([
    [`${generated}/Api.Routes.cs`, routesFile(model.routes.filter(({ audience }) => audience === "player"))],
    [`${generated}/EnumTypes.cs`, enumTypesFile(enums)],
  ]);
  for (const file of new Set([...enums, ...messages].map((type) => type.file))) {
    const types = [...enums, ...messages].filter((type) => type.file === file);
    sources.set(`${generated}/${pascal(file.name.split("/").at(-1))}Messages.cs`, messagesFile(types, model));
  }
  return new Map([...sources, ...metaFiles(unityPackage, generated, [...sources.keys()])]);
}
