<?php
// This file is part of Moodle - https://moodle.org/
//
// Moodle is free software: you can redistribute it and/or modify
// it under the terms of the GNU General Public License as published by
// the Free Software Foundation, either version 3 of the License, or
// (at your option) any later version.
//
// Moodle is distributed in the hope that it will be useful,
// but WITHOUT ANY WARRANTY; without even the implied warranty of
// MERCHANTABILITY or FITNESS FOR A PARTICULAR PURPOSE.  See the
// GNU General Public License for more details.
//
// You should have received a copy of the GNU General Public License
// along with Moodle.  If not, see <https://www.gnu.org/licenses/>.

/**
 * English strings.
 *
 * @package    local_lesbar
 * @copyright  2027 The Lesbar contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */

$string['about_cefr'] = 'Reading level {$a}.';
$string['about_fits'] = 'Fits the target level {$a}.';
$string['about_pending'] = 'Lesbar has not checked the latest change yet.';
$string['about_toohard'] = 'Too hard for the target level {$a}.';
$string['about_toolarge'] = 'This activity is too large to send to Lesbar.';
$string['about_unreadable'] = 'Lesbar could not read a text or file here. Open Lesbar to see why.';
$string['allowprivate'] = 'Lesbar is in a private network';
$string['allowprivate_desc'] = 'Moodle blocks private addresses and all ports but 80 and 443. This exempts the address above, for this plugin alone.';
$string['apikey'] = 'API key';
$string['apikey_desc'] = 'What <code>lesbar keys create moodle</code> prints. Give each Moodle site a tenant of its own.';
$string['apikey_invalid'] = 'A key has only letters, digits and underscores. Copy it again.';
$string['badge_fits'] = 'fits';
$string['badge_pending'] = 'being checked';
$string['badge_toohard'] = 'too hard';
$string['badge_toolarge'] = 'too large';
$string['badge_unreadable'] = 'not all read';
$string['cannotopen'] = 'Lesbar cannot be opened at the moment. You can go on working: your changes will be checked when it is back.';
$string['categories'] = 'Categories to follow';
$string['categories_desc'] = 'The courses in these categories and their subcategories are sent to Lesbar. With none selected, all courses are.';
$string['connected'] = 'Connected to Lesbar, as the tenant "{$a}".';
$string['crashed'] = 'The task broke off. Its log under Server > Tasks may say why.';
$string['failing'] = 'Courses whose last attempt failed';
$string['lesbar:edit'] = 'Change and delete the course\'s texts and target level in Lesbar';
$string['lesbar:view'] = 'See levels and open Lesbar, with all of the course\'s texts and quiz questions';
$string['lesbar:viewsite'] = 'Read the texts of all courses in Lesbar';
$string['level'] = 'Default target level';
$string['level_desc'] = 'Texts above it are marked as too hard. Teachers can set another level for their course in Lesbar.';
$string['nextattempt'] = 'Next attempt';
$string['nocron'] = 'The task "Catch up with Lesbar" has not run in the last ten minutes. Nothing is sent until cron runs it.';
$string['notfollowed'] = 'This course is not sent to Lesbar. An administrator can add its category.';
$string['outage_blocked'] = 'Moodle blocks this address or its port. Tick "Lesbar is in a private network" in the settings.';
$string['outage_blockedfixed'] = 'Moodle blocks this address or its port. The server\'s operator has fixed that in config.php, and must allow it in curlsecurityblockedhosts and curlsecurityallowedport.';
$string['outage_busy'] = 'Lesbar asks for fewer requests, or its queue is full.';
$string['outage_copiedsite'] = 'This API key was first used by a Moodle at another address. If this site has moved, enter a new key of the same tenant. If it is a copy, enter the key of a new tenant.';
$string['outage_lostkey'] = 'The API key does not reach Lesbar. A proxy must pass on the Authorization header.';
$string['outage_network'] = 'The connection failed: {$a}';
$string['outage_notlesbar'] = 'Something other than Lesbar answers at this address (HTTP {$a}). Enter it without a path such as /v1.';
$string['outage_notready'] = 'Lesbar answers, but cannot analyse texts at present. Its page /readyz says why.';
$string['outage_redirect'] = 'The address redirects to {$a}. Enter Lesbar\'s final address.';
$string['outage_refused'] = 'Nothing accepts connections at this address. Check that Lesbar runs, and the port.';
$string['outage_timeout'] = 'Lesbar did not answer in time. A firewall may be in the way.';
$string['outage_tls'] = 'The encrypted connection failed. Check the certificate, and that this port speaks HTTPS: {$a}';
$string['outage_tooold'] = 'This Lesbar is older than the plugin. Upgrade it.';
$string['outage_unavailable'] = 'Lesbar or its database is down (HTTP {$a}).';
$string['outage_unconfigured'] = 'The address or the API key is not set.';
$string['outage_unknownhost'] = 'This server cannot find the host in the address. Check its spelling.';
$string['outage_unreadablekey'] = 'Moodle cannot decrypt the stored API key. Enter it again.';
$string['outage_wrongkey'] = 'Lesbar does not know this API key, or it was revoked.';
$string['pluginname'] = 'Lesbar readability';
$string['privacy:metadata'] = 'Teaching material is sent to the Lesbar service that the administrator has set. No user accounts, posts, submissions or grades are sent, nor who wrote a text or opened Lesbar.';
$string['privacy:metadata:texts'] = 'The texts and documents of courses. They may name people.';
$string['progress'] = 'Courses scanned: {$a->scanned} of {$a->followed}. Changes waiting: {$a->waiting}.';
$string['readability'] = 'Readability';
$string['refusal'] = 'Lesbar turned this down: {$a}';
$string['rescan'] = 'Scan all courses again';
$string['rescanning'] = 'Cron will scan all courses again.';
$string['settingsintro'] = 'Lesbar tells teachers how hard their German texts are. Save the address and key, then <a href="{$a}">test the connection</a>. Cron then scans the courses.';
$string['sitereport'] = 'Readability of all courses';
$string['status'] = 'Lesbar: connection test and status';
$string['task_catch_up'] = 'Catch up with Lesbar';
$string['task_check_layouts'] = 'Find rearranged courses for Lesbar';
$string['task_send_course'] = 'Send a course\'s changes to Lesbar';
$string['testagain'] = 'Test again';
$string['tryagain'] = 'Try again';
$string['url'] = 'Address';
$string['url_desc'] = 'Where this server reaches Lesbar, such as <code>https://lesbar.example.org</code>.';
$string['url_invalid'] = 'Enter an address that starts with https:// or http://, without spaces, a user name or a question mark.';
