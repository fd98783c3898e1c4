import re


def test_the_pocket_edition_is_plain_files_that_name_no_path(command, sqlite_settings, tmp_path):
    folder = tmp_path / "site" / "gin"
    for _ in range(2):
        assert command(sqlite_settings, "pocket", folder).status == 0
    page = (folder / "index.html").read_text("utf-8")
    addresses = re.findall(r'(?:href|src)="([^"]+)"', page)
    assert len(addresses) > 4
    assert all((folder / address).is_file() and address[0] != "/" for address in addresses)
    assert len(list(folder.glob("build-*"))) == 1


def test_it_overwrites_no_other_site(command, sqlite_settings, tmp_path):
    (page := tmp_path / "index.html").write_text("My blog")
    assert "belongs to something else" in command(sqlite_settings, "pocket", tmp_path).refusal
    assert page.read_text() == "My blog"
