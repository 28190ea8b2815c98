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
 * Puts a badge beside each activity, and keeps it current while the page is open.
 *
 * Moodle has no hook for an activity's line in a course. This is a plain script, so that it needs no build step.
 *
 * @package    local_lesbar
 * @copyright  2027 The Lesbar contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */

(() => {
    'use strict';

    const POLL_MILLISECONDS = 5000;
    const MOST_POLLS = 120;

    const course = JSON.parse(document.getElementById('local-lesbar').dataset.course);
    const byActivity = (list) => new Map(list.map((badge) => [String(badge.cmid), badge]));
    let badges = byActivity(course.badges);
    let pollsLeft = MOST_POLLS;
    let timer = null;

    const show = (holder, badge) => {
        let link = holder.querySelector(':scope > .local-lesbar-badge');
        if (!badge?.text) {
            link?.remove();
            return;
        }
        link ??= holder.appendChild(Object.assign(document.createElement('a'), {href: course.url}));
        if (link.title !== badge.description) {
            link.className = `local-lesbar-badge local-lesbar-${badge.verdict}`;
            link.textContent = badge.text;
            link.title = badge.description;
            link.setAttribute('aria-label', `${badge.text}. ${badge.description}`);
        }
    };

    const showAll = () => {
        document.querySelectorAll('.activity[id^="module-"]:not(.modtype_subsection)').forEach((activity) => {
            // A text and media area has no name.
            const holder = activity.querySelector('.activityname') ?? activity.querySelector('.activity-item') ?? activity;
            show(holder, badges.get(activity.id.replace('module-', '')));
        });
        const heading = course.cmid && document.querySelector('.page-header-headings');
        if (heading) {
            show(heading, badges.get(String(course.cmid)));
        }
    };

    const poll = async() => {
        try {
            const Ajax = await new Promise((resolve, reject) => require(['core/ajax'], resolve, reject));
            // Polling must not keep a forgotten page's session alive.
            const request = {methodname: 'local_lesbar_get_badges', args: {courseid: course.courseid}};
            badges = byActivity(await Ajax.call([request], true, true, true)[0]);
        } catch {
            pollsLeft = 0;
        }
        timer = null;
        showAll();
        pollIfPending();
    };

    const pollSoon = () => {
        timer ??= setTimeout(poll, POLL_MILLISECONDS);
    };

    const pollIfPending = () => {
        if ([...badges.values()].some((badge) => badge.pending) && pollsLeft-- > 0) {
            pollSoon();
        }
    };

    // The course editor draws activities anew when they are added, duplicated, moved or hidden.
    const holdsActivity = (node) => node.matches?.('.activity') || node.querySelector?.('.activity, .activityname');
    new MutationObserver((mutations) => {
        if (mutations.some((mutation) => [...mutation.addedNodes].some(holdsActivity))) {
            showAll();
            pollsLeft = MOST_POLLS;
            pollSoon();
        }
    }).observe(document.getElementById('region-main') ?? document.body, {childList: true, subtree: true});

    showAll();
    pollIfPending();
})();
