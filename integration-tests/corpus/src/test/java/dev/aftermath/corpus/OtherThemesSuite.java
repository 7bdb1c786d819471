package dev.aftermath.corpus;

import org.junit.platform.suite.api.ExcludePackages;
import org.junit.platform.suite.api.IncludeClassNamePatterns;
import org.junit.platform.suite.api.SelectPackages;
import org.junit.platform.suite.api.Suite;

/** All that the other suites leave, so that no new theme is missed. */
@Suite
@IncludeClassNamePatterns(".*Test")
@SelectPackages("dev.aftermath.corpus")
@ExcludePackages({
    "dev.aftermath.corpus.waits",
    "dev.aftermath.corpus.pollers",
    "dev.aftermath.corpus.races",
    "dev.aftermath.corpus.crashes"
})
class OtherThemesSuite {}
