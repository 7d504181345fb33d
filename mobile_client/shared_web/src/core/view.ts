export * from "../../../../sdk/typescript/src/core/view.js";
