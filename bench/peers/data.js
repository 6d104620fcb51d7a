export const ITEMS = Array.from({ length: 1000 }, (_, qty) => ({ sku: `sku-${qty}`, qty }));

const object = (properties) => ({ type: "object", properties, required: Object.keys(properties), additionalProperties: false });
const line = object({ sku: { type: "string" }, qty: { type: "integer", minimum: 0 } });
export const JSON_SCHEMAS = { line, lines: object({ items: { type: "array", items: line } }), nothing: object({}) };

export function zodSchemas(z) {
  const zodLine = z.object({ sku: z.string(), qty: z.number().int().min(0) });
  return { line: zodLine, lines: z.object({ items: z.array(zodLine) }), nothing: z.object({}) };
}
