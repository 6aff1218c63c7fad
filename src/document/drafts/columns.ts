/** A list of records, field by field. A long one crosses threads and goes into storage in a few copies. */
export interface Columns {
  length: number;
  fields: Record<string, Float64Array | unknown[]>;
}

export function toColumns(records: readonly object[]): Columns {
  const names = new Set<string>();
  for (const record of records) for (const name in record) names.add(name);
  const fields = [...names].map((name) => {
    const values = records.map((record) => (record as Record<string, unknown>)[name]);
    const areNumbers = values.every((value) => typeof value === 'number');
    return [name, areNumbers ? new Float64Array(values) : values];
  });
  return { length: records.length, fields: Object.fromEntries(fields) };
}

export function fromColumns<Item>({ length, fields }: Columns): Item[] {
  const columns = Object.entries(fields);
  return Array.from({ length }, (_, index) => {
    const record: Record<string, unknown> = {};
    for (const [name, values] of columns) if (values[index] !== undefined) record[name] = values[index];
    return record as Item;
  });
}
