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

use core\files\curl_security_helper;
use core\http_client;
use GuzzleHttp\Exception\ConnectException;
use GuzzleHttp\Exception\RequestException;
use Psr\Http\Message\ResponseInterface;

/**
 * Lesbar's HTTP API. Each method throws an outage or a refusal if it fails.
 *
 * @package    local_lesbar
 * @copyright  2027 The Lesbar contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
final class client {
    /** @var int Seconds for an answer while a person waits. */
    private const SHORT_TIMEOUT = 10;

    /** @var array The causes of an outage by curl's error number. */
    private const CURL_CAUSES = [
        CURLE_COULDNT_RESOLVE_HOST => 'unknownhost',
        CURLE_COULDNT_CONNECT => 'refused',
        CURLE_OPERATION_TIMEDOUT => 'timeout',
        CURLE_SSL_CONNECT_ERROR => 'tls',
        CURLE_SSL_CACERT => 'tls',
    ];

    /**
     * Makes a client for the configured address.
     *
     * @param array $options More options for Moodle's HTTP client.
     */
    public function __construct(
        /** @var array More options for Moodle's HTTP client. */
        private readonly array $options = [],
    ) {
    }

    /**
     * The id that Lesbar gives a course when a teacher uploads its backup.
     *
     * @param int $courseid
     * @return string
     */
    public static function course_id(int $courseid): string {
        return 'moodle-' . substr(md5(get_site_identifier()), 0, 8) . "-$courseid";
    }

    /**
     * Checks the address, the key and Lesbar's workers.
     *
     * @return string The key's tenant.
     */
    public function check(): string {
        try {
            $me = $this->request('GET', '/v1/me', ['timeout' => self::SHORT_TIMEOUT]);
        } catch (refusal $refusal) {
            throw $refusal->problem === 'not_found' ? new outage('notlesbar', '404') : $refusal;
        }
        if (!isset($me['tenant'])) {
            throw new outage('notlesbar', '200');
        }
        if (!array_key_exists('read_only', $me)) {
            throw new outage('tooold');
        }
        // A proxy may keep this route from the outside, so only a 503 counts.
        if ($this->send('GET', '/readyz', ['timeout' => self::SHORT_TIMEOUT])->getStatusCode() === 503) {
            throw new outage('notready');
        }
        return $me['tenant'];
    }

    /**
     * Uploads the backup of a course or of one of its activities.
     *
     * @param int $courseid
     * @param \stored_file $backup
     * @param string|null $level The target level of a course that has none.
     * @param string $key The idempotency key.
     * @return string The batch's id.
     */
    public function submit(int $courseid, \stored_file $backup, ?string $level, string $key): string {
        $parts = [['name' => 'course_id', 'contents' => self::course_id($courseid)]];
        if ($level) {
            $parts[] = ['name' => 'target_level', 'contents' => $level];
        }
        $parts[] = ['name' => 'file', 'filename' => 'backup.mbz', 'contents' => $backup->get_content_file_handle()];
        $options = ['multipart' => $parts, 'headers' => ['Idempotency-Key' => $key], 'timeout' => 15 * MINSECS];
        return $this->request('POST', '/v1/batches', $options)['id'];
    }

    /**
     * A batch, without its items.
     *
     * @param string $id
     * @param int $wait Seconds to wait for it to end.
     * @return array
     */
    public function batch(string $id, int $wait): array {
        return $this->request('GET', '/v1/batches/' . rawurlencode($id), ['query' => ['limit' => 0, 'wait' => $wait]]);
    }

    /**
     * A course's texts with their levels.
     *
     * @param int $courseid
     * @return array|null Null if Lesbar has no such course.
     */
    public function summary(int $courseid): ?array {
        return $this->about_course('GET', $courseid, '/summary');
    }

    /**
     * Renames a course.
     *
     * @param int $courseid
     * @param string $title
     */
    public function rename(int $courseid, string $title): void {
        $this->about_course('PATCH', $courseid, '', ['json' => ['title' => $title]]);
    }

    /**
     * Takes an activity's texts out of a course.
     *
     * @param int $courseid
     * @param int $cmid
     */
    public function remove_activity(int $courseid, int $cmid): void {
        $this->about_course('POST', $courseid, '/remove-activity', ['json' => ['activity' => (string) $cmid]]);
    }

    /**
     * Erases a course with its history.
     *
     * @param int $courseid
     */
    public function erase(int $courseid): void {
        $this->about_course('DELETE', $courseid, '');
    }

    /**
     * A short-lived link that signs in to the workbench.
     *
     * @param int|null $courseid Null for all courses.
     * @param bool $readonly
     * @return string
     */
    public function link(?int $courseid, bool $readonly): string {
        $body = ['read_only' => $readonly] + ($courseid === null ? [] : ['course_id' => self::course_id($courseid)]);
        $url = $this->request('POST', '/v1/links', ['json' => $body, 'timeout' => self::SHORT_TIMEOUT])['url'] ?? '';
        return preg_match('~^https?://[!-\~]+$~D', $url) ? $url : throw new outage('notlesbar', '201');
    }

    /**
     * A request about a course, which Lesbar knows only once it has a text.
     *
     * @param string $method
     * @param int $courseid
     * @param string $path What follows the course's id.
     * @param array $options
     * @return array|null Null if Lesbar has no such course.
     */
    private function about_course(string $method, int $courseid, string $path, array $options = []): ?array {
        try {
            return $this->request($method, '/v1/courses/' . self::course_id($courseid) . $path, $options);
        } catch (refusal $refusal) {
            return $refusal->problem === 'not_found' ? null : throw $refusal;
        }
    }

    /**
     * Sends a request and reads its answer.
     *
     * @param string $method
     * @param string $path
     * @param array $options
     * @return array
     */
    private function request(string $method, string $path, array $options): array {
        $response = $this->send($method, $path, $options);
        $status = $response->getStatusCode();
        $body = $status === 204 ? [] : json_decode((string) $response->getBody(), true);
        if ($status < 300 && is_array($body)) {
            return $body;
        }
        $retryafter = min((int) $response->getHeaderLine('Retry-After'), HOURSECS);
        throw match (true) {
            $status === 429 => new outage('busy', retryafter: $retryafter),
            in_array($status, [502, 503, 504]) => new outage('unavailable', (string) $status, $retryafter),
            $status >= 300 && $status < 400 => new outage('redirect', $response->getHeaderLine('Location')),
            // A proxy in front of Lesbar may have a limit of its own.
            $status === 413 => new refusal('archive_too_large'),
            !is_string($body['code'] ?? null) => new outage('notlesbar', (string) $status),
            $status === 401 => new outage($body['code'] === 'missing_key' ? 'lostkey' : 'wrongkey'),
            default => new refusal($body['code'], $body['detail'] ?? ''),
        };
    }

    /**
     * Sends a request. A redirect is not followed, so that the key goes to the configured address alone.
     *
     * @param string $method
     * @param string $path
     * @param array $options
     * @return ResponseInterface
     */
    private function send(string $method, string $path, array $options): ResponseInterface {
        if (!config::is_complete()) {
            throw new outage('unconfigured');
        }
        config::require_own_key();
        $url = config::url() . $path;
        $isexempt = config::skips_blocklist();
        if (!$isexempt && (new curl_security_helper())->url_is_blocked($url)) {
            throw new outage(self::why_blocked(trim((string) parse_url($url, PHP_URL_HOST), '[]')));
        }
        $options['headers']['Authorization'] = 'Bearer ' . config::key();
        $options += ['timeout' => MINSECS, 'connect_timeout' => 5, 'http_errors' => false, 'allow_redirects' => false];
        try {
            return (new http_client(['ignoresecurity' => $isexempt] + $this->options))->request($method, $url, $options);
        } catch (ConnectException | RequestException $exception) {
            $curl = $exception->getHandlerContext();
            throw new outage(self::CURL_CAUSES[$curl['errno'] ?? 0] ?? 'network', $curl['error'] ?? $exception->getMessage());
        }
    }

    /**
     * Why Moodle blocks a host. It also blocks one whose name it cannot resolve.
     *
     * @param string $host
     * @return string The cause of an outage.
     */
    private static function why_blocked(string $host): string {
        if (!\core\ip_utils::is_ip_address($host) && !gethostbynamel($host)) {
            return 'unknownhost';
        }
        return config::is_blocklist_fixed() ? 'blockedfixed' : 'blocked';
    }
}
