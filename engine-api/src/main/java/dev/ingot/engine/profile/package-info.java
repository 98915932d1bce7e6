/// The record of a run, and the HTML page that shows it. Start at [ProfilePage].
///
/// All markup is made by [Html], which escapes every text and attribute. The page has no script and loads nothing.
@NullMarked
package dev.ingot.engine.profile;

import org.jspecify.annotations.NullMarked;
