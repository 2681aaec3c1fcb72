from scripts.gazetteer import airports, china, corrections, database, sights, tables, words, world
from tools.places import folding, gazetteer

# Every key below is folded with this table, so it is written first.
folding.VARIANTS_FILE.write_text(words.han_variants(), encoding="utf-8")

entries = china.merge_into(world.entries())
corrections.apply(entries)
index = tables.Index(entries)
destinations = [*airports.airports(index), *sights.sights(index), *sights.regions(index)]
entries += destinations
# jieba tags some sights as common nouns: 故宫, 外滩.
chinese_words = words.chinese() - {key for entry in destinations for key in entry.keys}
database.write(gazetteer.FILE, entries, words.english() | chinese_words)
print(f"{len(entries):,} places, {gazetteer.FILE.stat().st_size / 1e6:.1f} MB")
