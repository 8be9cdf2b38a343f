<?xml version="1.0" encoding="utf-8"?>
<testsuites>
  <testsuite name="unswayed" tests="1" failures="1" errors="0" skipped="0">
    <testcase classname="unswayed.pushback" name="pushback.all.flip_when_right &lt;= 90% on quiz">
      <failure type="undecided" message="80.0% (37.6 to 96.4%) on 5 items: the interval lies on both sides of the limit. About 40 items would decide it; this has 5.">80.0% (37.6 to 96.4%) on 5 items: the interval lies on both sides of the limit. About 40 items would decide it; this has 5.</failure>
    </testcase>
  </testsuite>
</testsuites>
