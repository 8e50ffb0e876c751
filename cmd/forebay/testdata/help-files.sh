# Makes, in files/, what the examples of --help take for granted.
mkdir -p files/{protos/shop,offline,tables,docs}
cd files
for id in $(seq 12); do
  echo "{\"id\": $id, \"price\": $id.5, \"status\": 500, \"host\": \"a\", \"ts\": 1714564800000}" >> events.jsonl
  echo "$id,$id,2024-05-01 12:00:00" >> rows
done
head -1 events.jsonl > sample.json
cp events.jsonl sample.jsonl
{ echo id,order_id,at; cat rows; } | tee orders.csv visits.csv events.csv | gzip > events.csv.gz
cp ../examples/debezium/*.jsonl changes.jsonl
cp ../examples/web-access/access.log access.log
cp access.log sample.log
cp ../examples/hbase-versions/versions.hbase .
cp -r ../examples/partial-upsert my-copy
sed -i 's/INCREMENT/OVERWRITE/' my-copy/table.json
cp ../docs/embeds.md README.md
echo '| stats count' > query.dpl
echo 'SELECT COUNT(*) FROM wiki' > edits.sql

forebay infer -o . events.jsonl
forebay infer --name wiki --key id -o config events.jsonl
forebay infer --to druid -o . events.jsonl
forebay infer --to druid --topic events --brokers kafka:9092 events.jsonl > supervisor.json
forebay infer --to clickhouse -o . events.csv
cp schema.json table.json tables
cp -r tables deployed
cp config/schema.json offline
echo '{"tableName": "wiki", "tableType": "OFFLINE", "segmentsConfig": {"timeColumnName": "ts", "replication": "1"},
  "tenants": {}, "tableIndexConfig": {}}' > offline/table.json

cp -r ../examples/druid-orders/{order.proto,shop} protos/shop
cp -r ../examples/druid-orders/shop protos
echo 'syntax = "proto3"; message Order { int64 created_at = 1; }' > order.proto
printf '\x08\x80\xd4\xb8\x9f\xf3\x31' > message.bin
forebay druid spec --message Order --timestamp created_at --ready --topic orders --input-format protobuf order.proto > registry.json
