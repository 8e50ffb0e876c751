import type { Loaders } from "./tools.ts";

/** Each tool has a script and a wasm module of its own, which load when it is first opened. */
export const loaders: Loaders = {
  pinot: () => import("./pinot/pinot-tool.tsx"),
  dpl: () => import("./dpl/dpl-tool.tsx"),
  druid: () => import("./druid/druid-tool.tsx"),
  hbase: () => import("./hbase/hbase-tool.tsx"),
  clickhouse: () => import("./clickhouse/clickhouse-tool.tsx"),
};
