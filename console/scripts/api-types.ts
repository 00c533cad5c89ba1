import openapiTS, { astToString, type OpenAPI3 } from "openapi-typescript";

export const API_TYPES_FILE = new URL("../src/api/schema.ts", import.meta.url);

/** The text of the API's types, from the OpenAPI document that the server at `url` gives. */
export async function apiTypes(url: string): Promise<string> {
  const document = (await (await fetch(`${url}/api/v1/openapi.json`)).json()) as OpenAPI3;
  const types = await openapiTS(document, { defaultNonNullable: false });
  return `// Made from the server's OpenAPI document by \`./dev docs\`. Do not edit.\n\n${astToString(types)}`;
}
