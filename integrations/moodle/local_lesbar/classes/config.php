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
 * What the administrator has set.
 *
 * @package    local_lesbar
 * @copyright  2027 The Lesbar contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
final class config {
    /**
     * Whether there is an address and a key.
     *
     * @return bool
     */
    public static function is_complete(): bool {
        return self::url() !== '' && get_config('local_lesbar', 'apikey');
    }

    /**
     * Lesbar's address, with no slash at its end.
     *
     * @return string
     */
    public static function url(): string {
        return rtrim((string) get_config('local_lesbar', 'url'), '/');
    }

    /**
     * The API key. One that was set in config.php or on the command line is not encrypted.
     *
     * @return string
     */
    public static function key(): string {
        $stored = (string) get_config('local_lesbar', 'apikey');
        try {
            return preg_match('/^\w*$/D', $stored) ? $stored : \core\encryption::decrypt($stored);
        } catch (\moodle_exception) {
            throw new outage('unreadablekey');
        }
    }

    /**
     * The target level of courses that have none of their own.
     *
     * @return string|null
     */
    public static function level(): ?string {
        return get_config('local_lesbar', 'level') ?: null;
    }

    /**
     * Whether Lesbar's address is exempt from Moodle's blocked hosts and ports. Lists in config.php always hold.
     *
     * @return bool
     */
    public static function skips_blocklist(): bool {
        return get_config('local_lesbar', 'allowprivate') && !self::is_blocklist_fixed();
    }

    /**
     * Whether the server's operator has taken the blocked hosts or ports out of the administrator's hands.
     *
     * @return bool
     */
    public static function is_blocklist_fixed(): bool {
        global $CFG;
        $fixed = $CFG->config_php_settings;
        return isset($fixed['curlsecurityblockedhosts']) || isset($fixed['curlsecurityallowedport']);
    }

    /**
     * Whether a course's texts go to Lesbar.
     *
     * @param int $courseid
     * @return bool
     */
    public static function follows(int $courseid): bool {
        global $DB;
        [$followed, $params] = self::followed_sql('id');
        return self::is_complete() && $DB->record_exists_select('course', "id = :id AND $followed", ['id' => $courseid] + $params);
    }

    /**
     * A condition that holds for the ids of followed courses.
     *
     * @param string $courseid An SQL expression.
     * @return array The SQL and its named parameters.
     */
    public static function followed_sql(string $courseid): array {
        global $DB;
        $conditions = [];
        $params = [];
        foreach (array_filter(explode(',', (string) get_config('local_lesbar', 'categories'))) as $number => $category) {
            $conditions[] = $DB->sql_like($DB->sql_concat('fcc.path', "'/'"), ":category$number");
            $params["category$number"] = '%/' . (int) $category . '/%';
        }
        $where = implode(' OR ', $conditions) ?: '1 = 1';
        return [
            "$courseid IN (SELECT fc.id FROM {course} fc JOIN {course_categories} fcc ON fcc.id = fc.category WHERE $where)",
            $params,
        ];
    }

    /**
     * Ties the key to this site's address when it is first used.
     *
     * A copy of the site, such as one for staging, has the same course ids and would overwrite the original's texts.
     *
     * @throws outage If the key was first used under another address.
     */
    public static function require_own_key(): void {
        global $CFG;
        $key = hash('sha256', self::key());
        $site = sha1(preg_replace('~^https?://~', '', $CFG->wwwroot));
        if (get_config('local_lesbar', 'boundkey') !== $key) {
            set_config('boundsite', $site, 'local_lesbar');
            set_config('boundkey', $key, 'local_lesbar');
        } else if (get_config('local_lesbar', 'boundsite') !== $site) {
            throw new outage('copiedsite');
        }
    }
}
