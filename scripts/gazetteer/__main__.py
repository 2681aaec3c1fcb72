from scripts.gazetteer import china, corrections, database, words, world
from tools.places import folding, gazetteer

# Every key below is folded with this table, so it is written first.
folding.VARIANTS_FILE.write_text(words.han_variants(), encoding="utf-8")

entries = china.merge_into(world.entries())
corrections.apply(entries)
database.write(gazetteer.FILE, entries, words.english() | words.chinese())
print(f"{len(entries):,} places, {gazetteer.FILE.stat().st_size / 1e6:.1f} MB")
