package dev.aftermath.corpus;

import org.junit.platform.suite.api.IncludeClassNamePatterns;
import org.junit.platform.suite.api.SelectPackages;
import org.junit.platform.suite.api.Suite;

@Suite
@IncludeClassNamePatterns(".*Test")
@SelectPackages({"dev.aftermath.corpus.races", "dev.aftermath.corpus.crashes"})
class RacesAndCrashesSuite {}
