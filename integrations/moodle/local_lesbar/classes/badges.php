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

namespace local_lesbar;

/**
 * The badges of a course's activities, from Moodle's database alone.
 *
 * @package    local_lesbar
 * @copyright  2027 The Lesbar contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
final class badges {
    /**
     * The badges of the activities that the user can see.
     *
     * @param \stdClass $course
     * @return array[] Each with `cmid`, `text`, `description`, `verdict` and `pending`. The text is empty where there is no badge.
     */
    public static function of(\stdClass $course): array {
        global $DB;
        $levels = levels::of($course->id);
        $state = $DB->get_record('local_lesbar_course', ['courseid' => $course->id]);
        $waiting = array_flip([...changes::of($course->id), $state->parcelcmid ?? -1]);
        $isscanning = empty($state->timescanned) || isset($waiting[changes::WHOLE_COURSE]);
        $badges = [];
        foreach (get_fast_modinfo($course)->get_cms() as $cm) {
            if ($cm->uservisible && $cm->modname !== 'subsection') {
                $level = $levels[$cm->id] ?? null;
                $pending = isset($waiting[$cm->id]) || ($level ? $level->verdict === 'pending' : $isscanning);
                $badges[] = ['cmid' => (int) $cm->id] + self::badge($level, $pending);
            }
        }
        return $badges;
    }

    /**
     * Words one badge. The verdict stands in its text too, so that colour is never the only sign.
     *
     * @param \stdClass|null $level
     * @param bool $pending Whether a change has not been judged yet.
     * @return array
     */
    private static function badge(?\stdClass $level, bool $pending): array {
        $verdict = $pending ? 'pending' : $level->verdict ?? 'none';
        if ($verdict === 'none') {
            return ['text' => '', 'description' => '', 'verdict' => $verdict, 'pending' => false];
        }
        $cefr = $level->cefr ?? null;
        $word = $verdict === 'level' || ($verdict === 'fits' && $cefr) ? null : get_string("badge_$verdict", 'local_lesbar');
        $description = [
            $cefr && !$pending ? get_string('about_cefr', 'local_lesbar', $cefr) : null,
            $verdict === 'level' ? null : get_string("about_$verdict", 'local_lesbar', $level->target ?? ''),
        ];
        return [
            'text' => implode(' · ', array_filter([$pending ? null : $cefr, $word])),
            'description' => implode(' ', array_filter($description)),
            'verdict' => $verdict,
            'pending' => $pending,
        ];
    }
}
