import re

import numpy as np
import pytest

from doinu.core.classification.pairwise.table import read_table, read_tables
from doinu.core.messages import DoinuError
from doinu.gui.wording import word

CSV = "size,hue,kind\n1.5,red,a\n1200.25,,b\n?,deep blue,a\n-4,red,b\n"
ARFF = """% A comment
@RELATION things
@attribute 'size'\tINTEGER [0,9]
@attribute hue {red, 'deep blue', green}
@attribute kind {b, a, unused}
@data
1.5, red, a
1200.25,?,b
?,'deep blue',a
{0 -4}
"""
SAVED = {
    "plain.csv": CSV.encode(),
    "declared.arff": ARFF.encode(),
    "windows.arff": ARFF.replace("\n", "\r\n").encode("utf-8-sig"),
    "tabs.txt": CSV.replace(",", "\t").encode("utf-16"),
    "headless.data": CSV.partition("\n")[2].encode(),
    "numbered.csv": b",size,hue,kind\n0,1.5,red,a\n1,1200.25,,b\n2,NA,deep blue,a\n3,-4,red,b",
    "spanish.csv": "Año 2;;;\r\n;;;\r\nsize;hue;kind;\r\n1,5;red ;a;\r\n1.200,25;;b;\r\n"
    "#N/A;deep blue;a;\r\n-4;red;b;\r\n;;;\r\nMy notes;;;".encode("cp1252"),
}


def saved(folder, text, name="table.csv"):
    (folder / name).write_text(text)
    return folder / name


@pytest.mark.parametrize("name", SAVED)
def test_a_table_reads_the_same_however_it_was_saved(tmp_path, name):
    (tmp_path / name).write_bytes(SAVED[name])
    table = read_table(tmp_path / name)
    assert (table.classes, list(table.labels)) == (("a", "b"), [0, 1, 0, 1])
    np.testing.assert_equal(table.numeric.T, [[1.5, 1200.25, np.nan, -4]])
    np.testing.assert_equal(table.nominal.T, [[1, np.nan, 0, 1]])


def test_the_class_is_found_by_name_or_number_and_rows_without_it_are_counted(tmp_path):
    path = saved(tmp_path, "Class,x,y\n1,5,p\n2,3,p\n1.0,8,q\n,1,q\n2,0,q\n")
    table = read_table(path)
    assert table.classes == ("1", "2")
    assert word(*table.warnings).endswith("left out: 1.")
    assert read_table(path, "Y").classes == read_table(path, "3").classes == ("p", "q")
    assert read_table(path, ignored=["x"]).numeric.size == 0


def test_capitals_tell_codes_apart_but_not_words_and_a_sparse_last_row_counts(tmp_path):
    text = "a,b,mode,key\n1,7,minor,c\n5,2,Minor,c\n3,4,major,C\n9,9,MAJOR,C\n,,,c\n"
    table = read_table(saved(tmp_path, text))
    assert list(table.labels) == [1, 1, 0, 0, 1]
    assert len(set(table.nominal[:4, 0])) == 2


def test_a_manifest_names_each_class_column_and_no_table_counts_twice(tmp_path):
    one = saved(tmp_path, "y,x\np,5\np,3\nq,8\nq,1\n", "one.csv")
    saved(tmp_path, CSV, "two.csv")
    saved(tmp_path, "file;class_attribute\none.csv;y\ntwo.csv;\n", "manifest.csv")
    assert [each.class_column for each in read_tables([one, tmp_path])] == ["y", "kind"]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "needs several rows"),
        (CSV + "1,5,red,a\n", "Row 6 of table.csv has 4 cells"),
        ("x,y\n" + "".join(f"{n * n},{n % 2}\n" for n in range(20)) + "1O,1", "Row 22 .* “1O”"),
        ("x,y\n1,0.1\n5,0.2\n2,0.3\n9,0.4\n", "Column “y” .* --class"),
        (ARFF + "1,pink,a", "ARFF at line 11"),
        (ARFF + "1,red", "ARFF at line 11"),
        (ARFF + "inf,red,a", "“inf” among the numbers"),
    ],
)
def test_a_bad_table_is_refused_with_the_place(tmp_path, text, said):
    with pytest.raises(DoinuError) as caught:
        read_table(saved(tmp_path, text))
    assert re.search(said, word(caught.value.message))
