declare module 'bibtex-parse' {
  export type Literal =
    | { datatype: 'braced' | 'quoted' | 'identifier' | 'number'; value: string }
    | { datatype: 'concatinate'; value: Literal[] }
    | { datatype: 'null'; value: null };

  const parser: {
    parse(text: string, options: { number: 'string' }): { fields?: (Literal & { name: string })[] }[];
  };
  export default parser;
}
