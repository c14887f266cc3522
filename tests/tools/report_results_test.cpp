#include "tests/support/result_files.hpp"

namespace saturate::test {
namespace {

const std::string published = "'" SOURCE_DIR "/results'";

/// Markup of HTML, of gnuplot and of our own stand-ins.
const std::string hostile = R"(<img src=x>&amp;'`touch ran`@~0~%n)";

std::string sum_of(const std::string& variant, const std::string& size, double rate,
                   const std::string& more = "") {
  return repetitions(fmt::format("reduce/cpu/{}/f32/{}/threads:1/real_time", variant, size), {1},
                     fmt::format(R"(, "bytes_per_second": {}{})", rate, more));
}

/// Three commits of a size sweep, with that text wherever a file can have some.
void write_history(const Folder& folder) {
  const std::string cached =
      fmt::format(R"(, "cache_level": "{}", "cache_limit_bytes": 32768)", hostile);
  for (int commit = 0; commit < 3; ++commit) {
    folder.write(
        fmt::format("history/{}.json", commit),
        result_file(
            {sum_of(hostile, "4KiB", 9e10, cached), sum_of(hostile, "64KiB", 5e10),
             sum_of(hostile, "1MiB", 3e10), sum_of(hostile, "1GiB", 1e10), failing(hostile)},
            fmt::format(
                R"("commit": "{1}{0}", "host_name": "{0}", "cpu_model": "{0}", "date": "{0}",
                                 "host_peak_source": "{0}", "findings": ["{0}"])",
                hostile, commit)));
  }
}

TEST(Report, FitsAPhoneAndKeepsNamesAsTextInABrowser) {
  if (shell("command -v chromium").status != 0) GTEST_SKIP() << "no chromium";
  const Folder folder;
  write_history(folder);
  folder.write("phone.html",
               R"html(<iframe src="report.html" width="360" height="640"></iframe><pre></pre>
    <script>onload = () => {
      const page = frames[0].document, all = selector => [...page.querySelectorAll(selector)];
      const inside = text => {
        const own = text.getBoundingClientRect(), chart = text.closest("svg").getBoundingClientRect();
        return own.top > chart.top - 1 && own.bottom < chart.bottom + 1;
      };
      document.querySelector("pre").textContent = encodeURIComponent(JSON.stringify({
        overflow: page.documentElement.scrollWidth - page.documentElement.clientWidth,
        foreign: all("img, script, link, [src]").length,
        cut: all("svg text").filter(text => !inside(text)).length,
        headings: all("h2, h3").map(heading => heading.textContent),
        labels: all("svg text").map(text => text.textContent.trim())}));
    }</script>)html");
  const Outcome outcome = shell("report_results history " + published + R"sh( -o report.html &&
      text=$(TMPDIR=/tmp chromium --headless --disable-gpu --disable-quic --no-first-run --disable-sync \
        --disable-background-networking --disable-component-update --user-data-dir=profile \
        --allow-file-access-from-files $( ((EUID == 0)) && echo --no-sandbox) --dump-dom phone.html |
        sed -n 's|.*<pre>\(.*\)</pre>.*|\1|p') && printf %b "${text//%/\\x}")sh",
                                folder);
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  const Parsed seen = Parsed(outcome.out);
  EXPECT_EQ(seen["overflow"], 0);
  EXPECT_EQ(seen["foreign"], 0);
  EXPECT_EQ(seen["cut"], 0);
  const auto texts = [&](const char* key) {
    std::vector<std::string> list;
    for (const Parsed& text : seen[key].items()) list.push_back(text.text());
    return list;
  };
  EXPECT_THAT(texts("headings"),
              testing::IsSupersetOf<std::string>(
                  {hostile, "Side by side", "h200", "Families", "Sweeps", "Roofline", "Trends"}));
  EXPECT_THAT(texts("labels"), testing::IsSupersetOf<std::string>(
                                   {hostile, hostile + " f32", "% of the spec peak"}));
  EXPECT_THAT(texts("labels"), testing::Contains(testing::StartsWith("break-even ")));
}

TEST(Report, WritesMarkdownWithItsChartsAndHandsGnuplotNoNames) {
  const Folder folder;
  write_history(folder);
  folder.write_script("spy/gnuplot",
                      R"(cat "${@: -1}" >>"$SCRIPTS"; PATH=${PATH#*:} exec gnuplot "$@")");
  const Outcome outcome = shell(
      R"(mkdir out; SCRIPTS=$PWD/scripts PATH=$PWD/spy:$PATH report_results history -o out/r.md &&
      cd out && sed -n 's/^!\[.*\](\(.*\))$/\1/p' r.md | xargs grep -l '^<svg')",
      folder);
  EXPECT_THAT(lines_of(outcome.out), AllOf(testing::Contains("r-reduce-cpu-by-size-threads-1.svg"),
                                           testing::Contains("r-reduce-cpu-over-time.svg")))
      << outcome.err;
  EXPECT_THAT(folder.read("scripts"), AllOf(HasSubstr("plot"), Not(HasSubstr("touch"))));
  EXPECT_THAT(folder.read("out/r.md"), HasSubstr("## `` " + hostile + " ``\n"));
}

TEST(Report, PutsLikeBesideLike) {
  const Folder folder;
  folder.write("a.json", result_file({sum_of("one", "4GiB", 100e9), sum_of("two", "4GiB", 90e9)}));
  folder.write("b.json",
               result_file({sum_of("one", "1GiB", 92e9), sum_of("one", "1GiB/offset:4", 91e9)}));
  const auto figures_in = [&](const char* chart) {
    return shell(fmt::format("grep -o '[0-9.]* GB/s' r-reduce-cpu-{}-json.svg", chart), folder).out;
  };
  EXPECT_EQ(shell("report_results a.json b.json -o r.md", folder).status, 0);
  EXPECT_EQ(figures_in("4gib-a"), "100.0 GB/s\n90.0 GB/s\n");
  EXPECT_EQ(figures_in("1gib-b"), "92.0 GB/s\n91.0 GB/s\n");
}

TEST(Report, WritesOnlyWhatXmlAllows) {
  const Folder folder;
  folder.write("a.json", result_file({steady("a\\uFFFF\\uFFFEb\xC3", 1)}));
  EXPECT_THAT(shell("report_results a.json -o r.svg && cat r.svg", folder).out,
              HasSubstr("a\uFFFD\uFFFDb\uFFFD<"));
}

TEST(Report, LabelsTheEndOfAnAxis) {
  const Outcome outcome = shell("report_results " + published +
                                "/h200-threads.json -o r.md && cat r-bandwidth-by-threads.svg");
  EXPECT_THAT(outcome.out, AllOf(HasSubstr(">1<"), HasSubstr(">16<"))) << outcome.err;
}

TEST(Report, GivesTheReadmeItsHeadline) {
  const Outcome outcome =
      shell("report_results --headline " + published + "/h200.json | grep '^| '");
  const std::string readme = shell("cat '" SOURCE_DIR "/README.md'").out;
  EXPECT_EQ(lines_of(outcome.out).size(), 6U);
  for (const std::string& line : lines_of(outcome.out)) EXPECT_THAT(readme, HasSubstr(line));
}

TEST(Report, RefusesWhatItCannotUseAndLosesNothing) {
  const Folder folder;
  folder.write("a.json", result_file({steady("a", 1)}));
  folder.write("cut.json", "{");
  folder.write("kept.html", "mine");
  expect_refusal("report_results", "give result files", folder);
  expect_refusal("report_results -o a.json a.json", "does not end in .html", folder);
  expect_refusal("report_results a.json -o no/r.html", "no/r.html", folder);
  expect_refusal("report_results a.json cut.json -o kept.html", "'cut.json': it is truncated",
                 folder);
  expect_refusal("report_results a.json --format=text -o kept.html", "neither -o", folder);
  expect_refusal("report_results a.json --headline", "f32 sums", folder);
  expect_refusal("report_results " + published + " -o r.svg", "holds one chart", folder);
  expect_refusal("tool=$(which report_results); PATH= $tool a.json -o kept.html", "need gnuplot",
                 folder);
  EXPECT_EQ(folder.read("kept.html"), "mine");
}

}  // namespace
}  // namespace saturate::test
